public class Shelf : IShelf
{
    public Book Find(int id) => id > 9 ? throw new LostException() : new Book();
}
