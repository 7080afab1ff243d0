public static class Staff
{
    public static void AddStaff(this IServiceCollection services)
    {
        services.AddAuthentication().AddJwtBearer();
        services.AddAuthorization(options => options.AddPolicy("staff", policy => policy.RequireRole(Roles.Clerk)));
    }
}
