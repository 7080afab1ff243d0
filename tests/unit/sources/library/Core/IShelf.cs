public interface IShelf
{
    Book Find(int id);
}
