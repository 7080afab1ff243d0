/* Folders of our own making, such as temporary ones. */
#pragma once

/* Removes it with all that it holds, as far as it can. Links are not followed. */
void folder_remove(const char *path);
