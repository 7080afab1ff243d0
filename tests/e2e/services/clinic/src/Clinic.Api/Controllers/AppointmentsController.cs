using Clinic.Api.Features;
using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Mvc;

namespace Clinic.Api.Controllers;

public class AppointmentsController : ApiControllerBase
{
    [HttpPost]
    public async Task<IActionResult> Book(BookAppointmentCommand command)
    {
        var appointment = await Mediator.Send(command);
        return CreatedAtAction(nameof(Get), new { id = appointment.Id }, appointment);
    }

    [HttpGet("{id:guid}")]
    public async Task<IActionResult> Get(Guid id) => Ok(await Mediator.Send(new GetAppointmentQuery(id)));

    [HttpPost("{id:guid}/check-in")]
    [Authorize(Roles = "Receptionist,PracticeManager")]
    public async Task<IActionResult> CheckIn(Guid id) => Ok(await Mediator.Send(new CheckInCommand(id)));

    [HttpDelete("{id:guid}")]
    public async Task<IActionResult> Cancel(Guid id)
    {
        await Mediator.Send(new CancelAppointmentCommand(id));
        return NoContent();
    }
}
