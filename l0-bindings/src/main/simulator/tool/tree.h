// Brings a file tree up to date in place, so that a reader never misses an entry that stays.
#pragma once

// Takes over root, which must be new or an earlier tree, and waits for any other writer.
void tree_begin(const char *root);

// Folders are relative to the root, and are made as needed.
void tree_folder(const char *folder);
__attribute__((format(printf, 3, 4))) void tree_file(const char *folder, const char *name,
                                                     const char *format, ...);
__attribute__((format(printf, 3, 4))) void tree_link(const char *folder, const char *name,
                                                     const char *format, ...);

// Removes whatever has not been named since tree_begin.
void tree_end(void);
