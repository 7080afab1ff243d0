using Clinic.Api.Common;

namespace Clinic.Api.Domain;

public class Doctor
{
    public Guid Id { get; init; }
    public required string FullName { get; set; }
    public required string LicenceNumber { get; set; }
    public decimal ConsultationFee { get; set; }
}

public class Patient
{
    public Guid Id { get; init; }
    public required string FullName { get; set; }
    public required string Email { get; set; }
    public DateOnly DateOfBirth { get; set; }
}

public enum AppointmentStatus { Booked, CheckedIn, Cancelled, Missed }

public class Appointment
{
    public Guid Id { get; init; }
    public Guid DoctorId { get; init; }
    public Guid PatientId { get; init; }
    public DateTimeOffset StartsAt { get; init; }
    public AppointmentStatus Status { get; private set; }

    public void CheckIn() => Leave(AppointmentStatus.CheckedIn);

    public void Cancel() => Leave(AppointmentStatus.Cancelled);

    public void MarkMissed() => Leave(AppointmentStatus.Missed);

    private void Leave(AppointmentStatus next)
    {
        if (Status != AppointmentStatus.Booked)
        {
            throw new DomainException($"The appointment is already {Status}.");
        }

        Status = next;
    }
}
