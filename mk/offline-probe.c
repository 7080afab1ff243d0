/* Links and starts the parts of libgit2 that the program uses; see mk/configure. */
#include <git2.h>

int main(void)
{
    git_repository *repository = NULL;
    git_patch *patch = NULL;
    if (git_libgit2_init() < 0 || git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0) < 0)
        return 1;
    git_repository_open_ext(&repository, ".", 0, NULL);
    return git_patch_from_buffers(&patch, "a", 1, "file", "b", 1, "file", NULL) != 0;
}
