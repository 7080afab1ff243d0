namespace Surveys.Data;

public enum SurveyStatus { Draft, Published }

public enum QuestionKind { Text, Choice, Rating }

public sealed record Theme(string AccentColour, bool ShowProgress);

public sealed class Survey
{
    public Guid Id { get; set; }
    public required string Slug { get; set; }
    public required string Title { get; set; }
    public required Theme Theme { get; set; }
    public SurveyStatus Status { get; set; }
    public DateTimeOffset CreatedAt { get; set; }
    public List<Question> Questions { get; set; } = [];
}

public sealed class Question
{
    public long Id { get; set; }
    public Guid SurveyId { get; set; }
    public required string Text { get; set; }
    public QuestionKind Kind { get; set; }
    public string[] Choices { get; set; } = [];
}

public sealed class Submission
{
    public Guid Id { get; set; }
    public Guid SurveyId { get; set; }
    public required string Respondent { get; set; }
    public Dictionary<string, string> Answers { get; set; } = [];
}
