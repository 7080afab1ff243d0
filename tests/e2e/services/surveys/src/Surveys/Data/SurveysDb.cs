namespace Surveys.Data;

public sealed class SurveysDb(DbContextOptions<SurveysDb> options) : DbContext(options)
{
    public DbSet<Survey> Surveys => Set<Survey>();
    public DbSet<Question> Questions => Set<Question>();
    public DbSet<Submission> Submissions => Set<Submission>();

    protected override void OnModelCreating(ModelBuilder model)
    {
        model.Entity<Survey>().HasIndex(s => s.Slug).IsUnique();
        model.Entity<Survey>().Property(s => s.CreatedAt).HasDefaultValueSql("now()");
        model.Entity<Survey>().Property(s => s.Theme).HasColumnType("jsonb");
        model.Entity<Submission>().Property(s => s.Answers).HasColumnType("jsonb");
        model.Entity<Submission>().HasIndex(s => new { s.SurveyId, s.Respondent }).IsUnique();
        model.Entity<Submission>().HasOne<Survey>().WithMany().HasForeignKey(s => s.SurveyId);
    }
}
