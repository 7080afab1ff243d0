namespace Surveys.Features.Authoring;

public sealed record SurveyIdRequest(Guid SurveyId);

public sealed record QuestionResponse(long Id, string Text, QuestionKind Kind, string[] Choices)
{
    public static QuestionResponse From(Question q) => new(q.Id, q.Text, q.Kind, q.Choices);
}

public sealed record SurveyResponse(Guid Id, string Slug, string Title, SurveyStatus Status, Theme Theme, List<QuestionResponse> Questions)
{
    public static SurveyResponse From(Survey s) =>
        new(s.Id, s.Slug, s.Title, s.Status, s.Theme, [.. s.Questions.Select(QuestionResponse.From)]);
}
