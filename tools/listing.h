// What ir-dis can say about a module, instead of printing it.
#ifndef IRK_TOOLS_LISTING_H
#define IRK_TOOLS_LISTING_H

#include "job.h"

static inline bool needs_heading(const Job *job) {
  return job->module_count > 1 || job->command->inputs.count > 1 || job->member.size;
}

// list.c
void print_symbols(FILE *out, const Job *job, irk_module *module);
// info.c
void print_description(FILE *out, const Job *job, const char *name, const irk_description *about);

#endif
