namespace Surveys.Features.Authoring;

public sealed record CreateSurveyRequest(string Slug, string Title, Theme? Theme);

public sealed class CreateSurveyValidator : Validator<CreateSurveyRequest>
{
    public CreateSurveyValidator()
    {
        RuleFor(r => r.Slug).NotEmpty().Matches("^[a-z0-9]+(-[a-z0-9]+)*$").MaximumLength(60);
        RuleFor(r => r.Title).NotEmpty().Length(5, 140);
        RuleFor(r => r.Theme!.AccentColour).Matches("^#[0-9a-f]{6}$").When(r => r.Theme is not null);
    }
}

public sealed class CreateSurvey(SurveysDb db) : Endpoint<CreateSurveyRequest, SurveyResponse>
{
    public override void Configure()
    {
        Post("/surveys");
        Permissions(Can.EditSurveys);
    }

    public override async Task HandleAsync(CreateSurveyRequest req, CancellationToken ct)
    {
        if (await db.Surveys.AnyAsync(s => s.Slug == req.Slug, ct))
        {
            AddError(r => r.Slug, "That slug is taken.");
            await Send.ErrorsAsync(409, ct);
            return;
        }

        var survey = new Survey { Slug = req.Slug, Title = req.Title, Theme = req.Theme ?? new Theme("#336699", true) };
        db.Surveys.Add(survey);
        await db.SaveChangesAsync(ct);
        await Send.CreatedAtAsync<GetSurvey>(new { SurveyId = survey.Id }, SurveyResponse.From(survey), cancellation: ct);
    }
}
