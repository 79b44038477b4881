// An output file that appears whole or not at all: it is written under another name and then renamed.
// One that cannot be replaced is overwritten, once all of its contents are known.
#ifndef IRK_TOOLS_OUTPUT_H
#define IRK_TOOLS_OUTPUT_H

#include "job.h"

enum { WRITE_UNIT = 64 << 10 };

typedef struct Output {
  FILE *buffer; // for standard output, while other jobs run beside this one
  int fd;
  int error; // the errno of the first failure
  uint32_t worker;
  bool is_temporary;
  bool blames_directory; // for `error`
  int overwrite_mode; // O_TRUNC or O_APPEND if `buffer` holds the contents for an existing file; otherwise 0
  char *contents;
  size_t contents_size;
  char final_path[LONGEST_PATH];
  size_t held_size;
  char held[WRITE_UNIT]; // what is left over from the last write
} Output;

// Such a name stands for a file that is already open, which a new file would not replace.
static inline bool names_descriptor(const char *path) {
  return !strncmp(path, "/dev/fd/", strlen("/dev/fd/")) || !strncmp(path, "/proc/", strlen("/proc/"));
}

// Makes it the path of the file that its symbolic links lead to. Returns 0 or an errno.
int follow_links(char path[LONGEST_PATH]);
size_t directory_length(const char *path);

// What goes wrong here or in writing is kept for output_close.
void output_open(Output *output, const Job *job, const char *path);
// An irk_write_function.
bool output_write(void *context, const void *data, size_t size);
// Unless `keep` and all went well, an existing file stays as it was. Returns 0 or an errno.
int output_close(Output *output, bool keep);
// The same, and reports a failure.
Status finish_output(Job *job, Output *output, const char *path, bool keep);

#endif
