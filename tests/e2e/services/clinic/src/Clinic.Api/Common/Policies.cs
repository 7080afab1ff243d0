namespace Clinic.Api.Common;

public static class Policies
{
    public const string ManageStaff = nameof(ManageStaff);
}
