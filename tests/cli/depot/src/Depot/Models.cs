using System.ComponentModel.DataAnnotations;

public enum Size
{
    Small,
    Large,
}

public record Shelf(string AisleCode, int Level);

public record Crate(int Id, string Label, Size Size, Shelf Shelf);

public class NewCrate
{
    [Required, MaxLength(40)]
    public string Label { get; set; } = "";

    public int? WeightKg { get; set; }
}
