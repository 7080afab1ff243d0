namespace Surveys.Features.Authoring;

public sealed class AddQuestionRequest
{
    public Guid SurveyId { get; set; }
    public string Text { get; set; } = "";
    public QuestionKind Kind { get; set; }
    public string[] Choices { get; set; } = [];
}

public sealed class AddQuestionValidator : Validator<AddQuestionRequest>
{
    public AddQuestionValidator()
    {
        RuleFor(r => r.Text).NotEmpty().MaximumLength(300);
        RuleFor(r => r.Kind).IsInEnum();
        RuleFor(r => r.Choices).NotEmpty().When(r => r.Kind == QuestionKind.Choice);
    }
}

public sealed class AddQuestion(SurveysDb db) : Endpoint<AddQuestionRequest, QuestionResponse>
{
    public override void Configure()
    {
        Post("/surveys/{SurveyId:guid}/questions");
        Permissions(Can.EditSurveys);
    }

    public override async Task HandleAsync(AddQuestionRequest req, CancellationToken ct)
    {
        var survey = await db.Surveys.FindAsync([req.SurveyId], ct);
        if (survey is null)
        {
            await Send.NotFoundAsync(ct);
            return;
        }

        if (survey.Status == SurveyStatus.Published)
            ThrowError("A published survey cannot be changed.", 409);

        var question = new Question { Text = req.Text, Kind = req.Kind, Choices = req.Choices };
        survey.Questions.Add(question);
        await db.SaveChangesAsync(ct);
        await Send.ResponseAsync(QuestionResponse.From(question), 201, ct);
    }
}
