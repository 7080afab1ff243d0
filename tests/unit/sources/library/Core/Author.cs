public partial class Author : Person
{
    public Genre Genre { get; set; }
}
