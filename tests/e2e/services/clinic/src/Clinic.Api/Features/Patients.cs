using Clinic.Api.Common;
using Clinic.Api.Domain;
using Clinic.Api.Infrastructure;
using FluentValidation;
using MediatR;
using Microsoft.EntityFrameworkCore;

namespace Clinic.Api.Features;

public record PatientDto(Guid Id, string FullName, string Email, DateOnly DateOfBirth)
{
    public static PatientDto From(Patient patient) => new(patient.Id, patient.FullName, patient.Email, patient.DateOfBirth);
}

public record GetPatientQuery(Guid Id) : IRequest<PatientDto>;

public class GetPatientHandler(IClinicDbContext db) : IRequestHandler<GetPatientQuery, PatientDto>
{
    public async Task<PatientDto> Handle(GetPatientQuery request, CancellationToken cancellationToken) =>
        PatientDto.From(await db.Patients.FindAsync([request.Id], cancellationToken)
            ?? throw new NotFoundException(nameof(Patient), request.Id));
}

public record RegisterPatientCommand(string FullName, string Email, DateOnly DateOfBirth) : IRequest<PatientDto>;

public class RegisterPatientValidator : AbstractValidator<RegisterPatientCommand>
{
    public RegisterPatientValidator()
    {
        RuleFor(c => c.FullName).NotEmpty().MaximumLength(120);
        RuleFor(c => c.Email).NotEmpty().EmailAddress();
        RuleFor(c => c.DateOfBirth).LessThan(_ => DateOnly.FromDateTime(DateTime.UtcNow));
    }
}

public class RegisterPatientHandler(IClinicDbContext db) : IRequestHandler<RegisterPatientCommand, PatientDto>
{
    public async Task<PatientDto> Handle(RegisterPatientCommand request, CancellationToken cancellationToken)
    {
        if (await db.Patients.AnyAsync(p => p.Email == request.Email, cancellationToken))
        {
            throw new ConflictException("A patient with that email address exists.");
        }

        var patient = new Patient { FullName = request.FullName, Email = request.Email, DateOfBirth = request.DateOfBirth };
        db.Patients.Add(patient);
        await db.SaveChangesAsync(cancellationToken);
        return PatientDto.From(patient);
    }
}
