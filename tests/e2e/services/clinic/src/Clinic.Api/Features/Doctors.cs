using Clinic.Api.Common;
using Clinic.Api.Domain;
using Clinic.Api.Infrastructure;
using FluentValidation;
using MediatR;
using Microsoft.EntityFrameworkCore;

namespace Clinic.Api.Features;

public record DoctorDto(Guid Id, string FullName, string LicenceNumber, decimal ConsultationFee);

public record GetDoctorsQuery : IRequest<List<DoctorDto>>;

public class GetDoctorsHandler(IClinicDbContext db) : IRequestHandler<GetDoctorsQuery, List<DoctorDto>>
{
    public Task<List<DoctorDto>> Handle(GetDoctorsQuery request, CancellationToken cancellationToken) =>
        db.Doctors.OrderBy(d => d.ConsultationFee)
            .Select(d => new DoctorDto(d.Id, d.FullName, d.LicenceNumber, d.ConsultationFee))
            .ToListAsync(cancellationToken);
}

public record CreateDoctorCommand(string FullName, string LicenceNumber, decimal ConsultationFee) : IRequest<Guid>;

public class CreateDoctorValidator : AbstractValidator<CreateDoctorCommand>
{
    public CreateDoctorValidator()
    {
        RuleFor(c => c.FullName).NotEmpty().MaximumLength(120);
        RuleFor(c => c.LicenceNumber).NotEmpty().Matches(@"^GMC-\d{7}$");
        RuleFor(c => c.ConsultationFee).InclusiveBetween(20, 500);
    }
}

public class CreateDoctorHandler(IClinicDbContext db) : IRequestHandler<CreateDoctorCommand, Guid>
{
    public async Task<Guid> Handle(CreateDoctorCommand request, CancellationToken cancellationToken)
    {
        if (await db.Doctors.AnyAsync(d => d.LicenceNumber == request.LicenceNumber, cancellationToken))
        {
            throw new ConflictException($"Licence {request.LicenceNumber} is already registered.");
        }

        var doctor = new Doctor
        {
            FullName = request.FullName,
            LicenceNumber = request.LicenceNumber,
            ConsultationFee = request.ConsultationFee,
        };
        db.Doctors.Add(doctor);
        await db.SaveChangesAsync(cancellationToken);
        return doctor.Id;
    }
}
