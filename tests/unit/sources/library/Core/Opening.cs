public record Opening(int From, int Until);
