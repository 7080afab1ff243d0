using Surveys.Features.Authoring;

namespace Surveys.Features.Answering;

public sealed class SubmitRequest
{
    public Guid SurveyId { get; set; }

    [FromClaim("preferred_username")]
    public string Respondent { get; set; } = "";

    public Dictionary<string, string> Answers { get; set; } = [];
}

public sealed record SubmissionResponse(Guid Id, string Respondent, Dictionary<string, string> Answers);

public sealed class SubmitValidator : Validator<SubmitRequest>
{
    public SubmitValidator() => RuleFor(r => r.Answers).NotEmpty();
}

public sealed class Submit(SurveysDb db) : Endpoint<SubmitRequest, SubmissionResponse>
{
    public override void Configure() => Post("/surveys/{SurveyId:guid}/submissions");

    public override async Task HandleAsync(SubmitRequest req, CancellationToken ct)
    {
        if (!await db.Surveys.AnyAsync(s => s.Id == req.SurveyId, ct))
        {
            await Send.NotFoundAsync(ct);
            return;
        }

        if (await db.Submissions.AnyAsync(s => s.SurveyId == req.SurveyId && s.Respondent == req.Respondent, ct))
            ThrowError("You have already answered this survey.", 409);

        var submission = new Submission { SurveyId = req.SurveyId, Respondent = req.Respondent, Answers = req.Answers };
        db.Submissions.Add(submission);
        await db.SaveChangesAsync(ct);
        await Send.ResponseAsync(new(submission.Id, submission.Respondent, submission.Answers), 201, ct);
    }
}

public sealed class ListSubmissions(SurveysDb db) : Endpoint<SurveyIdRequest, List<SubmissionResponse>>
{
    public override void Configure()
    {
        Get("/surveys/{SurveyId:guid}/submissions");
        Permissions(Can.ReadResults);
    }

    public override Task<List<SubmissionResponse>> ExecuteAsync(SurveyIdRequest req, CancellationToken ct) =>
        db.Submissions.Where(s => s.SurveyId == req.SurveyId)
            .Select(s => new SubmissionResponse(s.Id, s.Respondent, s.Answers))
            .ToListAsync(ct);
}
