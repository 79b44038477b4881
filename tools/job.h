// The work on one input, and what the tools use to do it.
#ifndef IRK_TOOLS_JOB_H
#define IRK_TOOLS_JOB_H

#include "command.h"

#include <stdio.h>
#include <sys/stat.h>

enum { WORKER_LIMIT = 16, LONGEST_PATH = 4096 };

struct Job {
  const Command *command;
  const struct stat *input_files; // one for each of the command's inputs
  const char *path;
  const irk_input *input;
  size_t index; // of that input
  uint32_t worker;
  uint32_t threads;
  uint32_t module_count;  // of those that are to be handled
  uint32_t module_number; // of the one at hand, among them
  uint32_t module_index;  // and in the input
  irk_string member;      // that holds it
  irk_string *repacked;   // by that index; see repack.c
  FILE *out, *err;        // standard output and error, or buffers while other jobs run beside this one
  bool is_buffered;
  bool has_written;
  bool *found_functions; // null, or for each of the command's whether a module has had it
  const char **rivals;   // null, or for each module the earlier input that has taken its output's name
};

// run.c: the whole of a tool's main function, and the parts of it that a tool needs if it joins its inputs.
int tool_main(const Tool *tool, int argc, char **argv);
// Parses the command line, and gives the job that prints straight to the standard streams.
Job tool_begin(Command *command, const Tool *tool, int argc, char **argv);
// Gives the exit status.
int tool_end(Job *job, Status status);
Status open_input(Job *job, irk_input **input);
bool is_wanted(const Job *job, const irk_input *input, uint32_t index);
irk_options options_for(const Job *job);

// report.c: prints the module's diagnostics, and turns the status of the last call on it into ours.
Status report_module(Job *job, irk_module *module, irk_status status);
void report_diagnostic(Job *job, const irk_diagnostic *diagnostic);
// Where JSON goes.
FILE *json_stream(const Job *job);
Status report_trouble(Job *job, const char *action, const char *path, const char *reason);

// sarif.c: the diagnostics of all jobs are collected, and printed as one log at the end.
void sarif_begin(const Command *command);
void sarif_add(const Job *job, const irk_diagnostic *diagnostic);
void sarif_end(const Job *job, Status status);

// names.c. The first takes the names for a job's outputs, and must be called in the order of the inputs.
void claim_output_names(Job *job);
bool goes_to_standard_output(const Job *job);
bool has_numbered_outputs(const Job *job);
// For the module at hand. Returns why the name cannot be used, or null; that may be put into `reason`.
const char *name_output(const Job *job, irk_format format, char path[LONGEST_PATH],
                        char reason[LONGEST_PATH]);

// write.c: converts the module, reports on it, and writes it to the file that the command line implies.
// `status` is that of the last call on it. Once it is written as bitcode, it is only fit to be closed.
Status write_module(Job *job, irk_module *module, irk_status status, irk_format format, uint32_t flags);
Status write_bytes(Job *job, const char *path, irk_string bytes);
// Why binary output cannot go there, or null.
const char *objection_to_binary(const Job *job, const char *path);
// An irk_write_function for a FILE.
bool print_piece(void *stream, const void *data, size_t size);

// repack.c: where the first holds, the others take the place of write_module.
bool is_repacked(const Job *job);
Status repack_module(Job *job, irk_module *module, irk_status status, uint32_t flags);
Status repack_input(Job *job, Status status);

static inline bool is_standard_stream(const char *path) { return !strcmp(path, "-"); }

static inline bool names_standard_output(const char *path) {
  return is_standard_stream(path) || !strcmp(path, "/dev/stdout") || !strcmp(path, "/dev/fd/1") ||
         !strcmp(path, "/proc/self/fd/1");
}

static inline const char *input_name(const Job *job) {
  return is_standard_stream(job->path) ? job->command->stdin_name : job->path;
}

// Every binary form of IR has a NUL near its start.
static inline bool looks_binary(irk_string bytes) {
  enum { START = 256 };
  return bytes.size && memchr(bytes.data, 0, bytes.size < START ? bytes.size : START);
}

static inline Status worse(Status a, Status b) { return a > b ? a : b; }

#endif
