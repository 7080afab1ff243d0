var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers(o => o.Conventions.Add(new Moving()));
var app = builder.Build();
app.MapGet("a", () => 1);
app.Run();

class Moving
{
    public void Apply(ControllerModel c) => c.Selectors[0].AttributeRouteModel = null;
}
