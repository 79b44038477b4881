// The names of output files. No two modules get the same, and none gets that of an input.
#include "output.h"

#include <errno.h>
#include <inttypes.h>
#include <search.h>
#include <stdlib.h>

// Such a file takes one module after another.
static bool is_stream(const char *path) {
  struct stat file;
  return is_standard_stream(path) || names_descriptor(path) || !strcmp(path, "/dev/stdout") ||
         (!stat(path, &file) && !S_ISREG(file.st_mode));
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_an_input(const Job *job, const char *path) {
  struct stat file;
  if (stat(path, &file))
    return false;
  for (size_t i = 0; i < job->command->inputs.count; i++) {
    if (is_same_file(&job->input_files[i], &file))
      return true;
  }
  return false;
}

// Standard input under any name, or a shell's `<(...)`. No output can be named after such an input.
static bool is_nameless(const char *path) {
  return is_standard_stream(path) || !strcmp(path, "/dev/stdin") || names_descriptor(path);
}

// Null if the name is to come from that of the input.
static const char *given_name(const Job *job) {
  const Command *const command = job->command;
  const bool is_for_looking = command->functions.count || command->stable || command->tool->id == IR_VERIFY;
  return command->output ? command->output : is_for_looking || is_nameless(job->path) ? "-" : NULL;
}

bool goes_to_standard_output(const Job *job) {
  return given_name(job) && is_standard_stream(given_name(job));
}

bool has_numbered_outputs(const Job *job) {
  return job->module_count > 1 && !(given_name(job) && is_stream(given_name(job)));
}

// As LLVM names them: x.ll gives x.bc, or for several modules x.0.bc, x.1.bc; `-o y` gives y.0, y.1.
// False if the name is too long.
static bool spell_name(const Job *job, uint32_t module_number, irk_format format, char path[LONGEST_PATH]) {
  const char *const given = given_name(job);
  char number[sizeof ".4294967295"] = "";
  if (has_numbered_outputs(job))
    snprintf(number, sizeof number, ".%u", module_number);
  const char *const stem = given ? given : job->path;
  const char *const dropped = format == IRK_TEXT ? ".bc" : ".ll";
  const char *const added = format == IRK_TEXT ? ".ll" : ".bc";
  size_t length = strlen(stem);
  if (!given && length >= strlen(dropped) && !strcmp(stem + length - strlen(dropped), dropped))
    length -= strlen(dropped);
  return snprintf(path, LONGEST_PATH, "%.*s%s%s", (int)length, stem, number, given ? "" : added) <
         LONGEST_PATH;
}

// An entry of a directory, however a path may spell it.
typedef struct Claim {
  size_t input;
  struct stat directory;
  char name[];
} Claim;

static int compare_claims(const void *left, const void *right) {
  const Claim *const a = left;
  const Claim *const b = right;
  if (a->directory.st_ino != b->directory.st_ino)
    return a->directory.st_ino < b->directory.st_ino ? -1 : 1;
  if (a->directory.st_dev != b->directory.st_dev)
    return a->directory.st_dev < b->directory.st_dev ? -1 : 1;
  return strcmp(a->name, b->name);
}

// Returns the input that came first. A path that leads nowhere will fail for itself.
static size_t claim_path(const Job *job, char path[LONGEST_PATH]) {
  static void *claims;
  if (follow_links(path))
    return job->index;
  char *const name = path + directory_length(path);
  Claim *const claim = malloc(sizeof *claim + strlen(name) + 1);
  if (!claim)
    usage_error(job->command, "out of memory");
  claim->input = job->index;
  memcpy(claim->name, name, strlen(name) + 1);
  *name = '\0';
  Claim *const *const first =
      stat(*path ? path : ".", &claim->directory) ? NULL : (Claim **)tsearch(claim, &claims, compare_claims);
  if (!first || *first != claim)
    free(claim);
  return first ? (*first)->input : job->index;
}

void claim_output_names(Job *job) {
  const Command *const command = job->command;
  if (command->inputs.count == 1 || given_name(job))
    return;
  job->rivals = (const char **)calloc(job->module_count + 1, sizeof *job->rivals);
  if (!job->rivals)
    usage_error(command, "out of memory");
  char path[LONGEST_PATH];
  for (uint32_t i = 0; i < job->module_count; i++) {
    if (!spell_name(job, i, command->tool->id == IR_DIS ? IRK_TEXT : IRK_BITCODE, path))
      continue;
    const size_t first = claim_path(job, path);
    if (!is_same_file(&job->input_files[first], &job->input_files[job->index]))
      job->rivals[i] = command->inputs.items[first];
  }
}

const char *name_output(const Job *job, irk_format format, char path[LONGEST_PATH],
                        char reason[LONGEST_PATH]) {
  if (!spell_name(job, job->module_number, format, path))
    return strerror(ENAMETOOLONG);
  if ((!given_name(job) || has_numbered_outputs(job)) && is_an_input(job, path))
    return "it is an input; name the output with -o";
  if (!job->rivals || !job->rivals[job->module_number])
    return NULL;
  snprintf(reason, LONGEST_PATH,
           "'%s' and '%s' would both go there; name each output with -o, in a run of its own",
           job->rivals[job->module_number], job->path);
  return reason;
}
