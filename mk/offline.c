/* What stands in for libgit2's network code; see mk/configure. */
int offline_skip(void);
int offline_refuse(void);

int offline_skip(void)
{
    return 0;
}

int offline_refuse(void)
{
    return -1;
}
