namespace Surveys.Features.Authoring;

public sealed class ListSurveys(SurveysDb db) : EndpointWithoutRequest<List<SurveyResponse>>
{
    public override void Configure() => Get("/surveys");

    public override async Task HandleAsync(CancellationToken ct)
    {
        var surveys = await db.Surveys.Include(s => s.Questions).OrderByDescending(s => s.CreatedAt).ToListAsync(ct);
        Response = [.. surveys.Select(SurveyResponse.From)];
    }
}

public sealed class GetSurvey(SurveysDb db) : Endpoint<SurveyIdRequest, SurveyResponse>
{
    public override void Configure()
    {
        Get("/surveys/{SurveyId:guid}");
        AllowAnonymous();
    }

    public override async Task HandleAsync(SurveyIdRequest req, CancellationToken ct)
    {
        var survey = await db.Surveys.Include(s => s.Questions).SingleOrDefaultAsync(s => s.Id == req.SurveyId, ct);
        if (survey is null)
            await Send.NotFoundAsync(ct);
        else
            await Send.OkAsync(SurveyResponse.From(survey), ct);
    }
}
