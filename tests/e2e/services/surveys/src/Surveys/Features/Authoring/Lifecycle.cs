namespace Surveys.Features.Authoring;

public sealed class PublishSurvey(SurveysDb db) : EndpointWithoutRequest<SurveyResponse>
{
    public override void Configure()
    {
        Post("/surveys/{SurveyId:guid}/publish");
        Permissions(Can.PublishSurveys);
    }

    public override async Task HandleAsync(CancellationToken ct)
    {
        var id = Route<Guid>("SurveyId");
        var survey = await db.Surveys.Include(s => s.Questions).SingleOrDefaultAsync(s => s.Id == id, ct);
        if (survey is null)
        {
            await Send.NotFoundAsync(ct);
            return;
        }

        if (survey.Questions.Count == 0)
            ThrowError("Add a question before publishing.", 422);

        survey.Status = SurveyStatus.Published;
        await db.SaveChangesAsync(ct);
        await Send.OkAsync(SurveyResponse.From(survey), ct);
    }
}

public sealed class DeleteSurvey(SurveysDb db) : Endpoint<SurveyIdRequest>
{
    public override void Configure()
    {
        Delete("/surveys/{SurveyId:guid}");
        Roles("admin");
    }

    public override async Task HandleAsync(SurveyIdRequest req, CancellationToken ct)
    {
        if (await db.Surveys.Where(s => s.Id == req.SurveyId).ExecuteDeleteAsync(ct) == 0)
            await Send.NotFoundAsync(ct);
        else
            await Send.NoContentAsync(ct);
    }
}
