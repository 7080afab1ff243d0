using Clinic.Api.Common;
using Clinic.Api.Domain;
using Clinic.Api.Infrastructure;
using FluentValidation;
using MediatR;
using Microsoft.EntityFrameworkCore;

namespace Clinic.Api.Features;

public record AppointmentDto(Guid Id, Guid DoctorId, Guid PatientId, DateTimeOffset StartsAt, AppointmentStatus Status)
{
    public static AppointmentDto From(Appointment a) => new(a.Id, a.DoctorId, a.PatientId, a.StartsAt, a.Status);
}

public record BookAppointmentCommand(Guid DoctorId, Guid PatientId, DateTimeOffset StartsAt) : IRequest<AppointmentDto>;

public record GetAppointmentQuery(Guid Id) : IRequest<AppointmentDto>;

public record GetScheduleQuery(Guid DoctorId) : IRequest<List<AppointmentDto>>;

public record CheckInCommand(Guid Id) : IRequest<AppointmentDto>;

public record CancelAppointmentCommand(Guid Id) : IRequest;

public class BookAppointmentValidator : AbstractValidator<BookAppointmentCommand>
{
    public BookAppointmentValidator(TimeProvider clock)
    {
        RuleFor(c => c.DoctorId).NotEmpty();
        RuleFor(c => c.PatientId).NotEmpty();
        RuleFor(c => c.StartsAt).GreaterThan(_ => clock.GetUtcNow()).WithMessage("Appointments are booked in advance.");
    }
}

public class AppointmentHandlers(IClinicDbContext db) :
    IRequestHandler<BookAppointmentCommand, AppointmentDto>,
    IRequestHandler<GetAppointmentQuery, AppointmentDto>,
    IRequestHandler<GetScheduleQuery, List<AppointmentDto>>,
    IRequestHandler<CheckInCommand, AppointmentDto>,
    IRequestHandler<CancelAppointmentCommand>
{
    public async Task<AppointmentDto> Handle(BookAppointmentCommand request, CancellationToken cancellationToken)
    {
        await EnsureDoctorAsync(request.DoctorId, cancellationToken);
        if (!await db.Patients.AnyAsync(p => p.Id == request.PatientId, cancellationToken))
        {
            throw new NotFoundException(nameof(Patient), request.PatientId);
        }

        var taken = await db.Appointments.AnyAsync(
            a => a.DoctorId == request.DoctorId && a.StartsAt == request.StartsAt && a.Status != AppointmentStatus.Cancelled,
            cancellationToken);
        if (taken)
        {
            throw new ConflictException("The doctor is not free at that time.");
        }

        var appointment = new Appointment { DoctorId = request.DoctorId, PatientId = request.PatientId, StartsAt = request.StartsAt };
        db.Appointments.Add(appointment);
        await db.SaveChangesAsync(cancellationToken);
        return AppointmentDto.From(appointment);
    }

    public async Task<AppointmentDto> Handle(GetAppointmentQuery request, CancellationToken cancellationToken) =>
        AppointmentDto.From(await LoadAsync(request.Id, cancellationToken));

    public async Task<List<AppointmentDto>> Handle(GetScheduleQuery request, CancellationToken cancellationToken)
    {
        await EnsureDoctorAsync(request.DoctorId, cancellationToken);
        return await db.Appointments.Where(a => a.DoctorId == request.DoctorId)
            .OrderBy(a => a.StartsAt)
            .Select(a => AppointmentDto.From(a))
            .ToListAsync(cancellationToken);
    }

    public async Task<AppointmentDto> Handle(CheckInCommand request, CancellationToken cancellationToken)
    {
        var appointment = await LoadAsync(request.Id, cancellationToken);
        appointment.CheckIn();
        await db.SaveChangesAsync(cancellationToken);
        return AppointmentDto.From(appointment);
    }

    public async Task Handle(CancelAppointmentCommand request, CancellationToken cancellationToken)
    {
        var appointment = await LoadAsync(request.Id, cancellationToken);
        appointment.Cancel();
        await db.SaveChangesAsync(cancellationToken);
    }

    private async Task<Appointment> LoadAsync(Guid id, CancellationToken cancellationToken) =>
        await db.Appointments.FindAsync([id], cancellationToken) ?? throw new NotFoundException(nameof(Appointment), id);

    private async Task EnsureDoctorAsync(Guid id, CancellationToken cancellationToken)
    {
        if (!await db.Doctors.AnyAsync(d => d.Id == id, cancellationToken))
        {
            throw new NotFoundException(nameof(Doctor), id);
        }
    }
}
