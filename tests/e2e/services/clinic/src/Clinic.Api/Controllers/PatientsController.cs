using Clinic.Api.Features;
using Microsoft.AspNetCore.Mvc;

namespace Clinic.Api.Controllers;

public class PatientsController : ApiControllerBase
{
    [HttpGet("{id:guid}")]
    public async Task<ActionResult<PatientDto>> Get(Guid id) => await Mediator.Send(new GetPatientQuery(id));

    [HttpPost]
    public async Task<ActionResult<PatientDto>> Register(RegisterPatientCommand command)
    {
        var patient = await Mediator.Send(command);
        return CreatedAtAction(nameof(Get), new { id = patient.Id }, patient);
    }
}
