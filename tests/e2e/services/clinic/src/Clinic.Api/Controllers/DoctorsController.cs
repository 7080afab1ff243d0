using Clinic.Api.Common;
using Clinic.Api.Features;
using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Mvc;

namespace Clinic.Api.Controllers;

public class DoctorsController : ApiControllerBase
{
    [HttpGet]
    [AllowAnonymous]
    public Task<List<DoctorDto>> List() => Mediator.Send(new GetDoctorsQuery());

    [HttpPost]
    [Authorize(Policy = Policies.ManageStaff)]
    public async Task<ActionResult<Guid>> Create(CreateDoctorCommand command) =>
        StatusCode(StatusCodes.Status201Created, await Mediator.Send(command));

    [HttpGet("{id:guid}/appointments")]
    public Task<List<AppointmentDto>> Schedule(Guid id) => Mediator.Send(new GetScheduleQuery(id));
}
