namespace Surveys;

public static class Can
{
    public const string EditSurveys = "surveys:edit";
    public const string PublishSurveys = "surveys:publish";
    public const string ReadResults = "results:read";
}
