using Microsoft.EntityFrameworkCore;

public class Shelf
{
    public int Id { get; set; }
    public string Name { get; set; } = "";

    public static void Seed(ModelBuilder model) => model.Entity<Shelf>().HasData(new Shelf { Id = 1, Name = "Returns" });
}
