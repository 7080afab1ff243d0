namespace Old;

public class Notice
{
    public string Text { get; set; } = "";
}
