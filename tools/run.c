// Running a tool over its inputs, side by side where that pays. What they print keeps their order.
#include "signals.h"
#include "streams.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum {
  SMALL_INPUTS = 256 << 10,
  STACK_SIZE =
      8 << 20, // as the main thread has; some C libraries give the others too little for deep nesting
};

typedef struct Printed {
  char *out, *err;
  size_t out_size, err_size;
  bool done;
} Printed;

typedef struct Batch {
  Command command;
  Job pattern;           // for the job of each input
  pthread_mutex_t mutex; // guards what follows
  Printed *printed;
  size_t next_to_start, next_to_print;
  uint32_t next_worker;
  Status status;
  // The end of the process frees the last of these faster than we could.
  irk_input *last_input;
  irk_module *last_module;
} Batch;

irk_options options_for(const Job *job) {
  const Command *const command = job->command;
  irk_options options = irk_default_options();
  options.threads = job->threads;
  options.data_layout = command->data_layout;
  options.allowed_losses = command->allowed_losses.items;
  options.allowed_loss_count = command->allowed_losses.count;
  options.error_limit = command->error_limit;
  options.warnings = command->warnings;
  options.warning_count = command->warning_count;
  options.flags = (command->discard_value_names ? IRK_DISCARD_VALUE_NAMES : 0U) |
                  (command->warnings_are_errors ? IRK_WARNINGS_ARE_ERRORS : 0U) |
                  (command->strip_debug ? IRK_STRIP_DEBUG_INFO : 0U) | (command->verbose ? IRK_REMARKS : 0U);
  options.flags |= command->no_limits ? IRK_NO_LIMITS : 0U;
  options.flags |= flags_for_spelling(command) | IRK_KEEP_THREADS;
  command->tool->set_options(command, &options);
  return options;
}

bool is_wanted(const Job *job, const irk_input *input, uint32_t index) {
  const char *const wanted = job->command->member;
  const irk_string member = irk_input_member(input, index);
  return !wanted || (member.size == strlen(wanted) && !memcmp(member.data, wanted, member.size));
}

// The member may lie in a part of the file that cannot be read.
static Status report_missing_member(Job *job, const irk_input *input, irk_module **module) {
  const irk_options options = options_for(job);
  for (uint32_t i = 0; i < irk_input_module_count(input); i++) {
    if (!irk_input_member(input, i).size && !irk_input_holds_ir(input, i)) {
      const irk_status opened = irk_module_open(input, i, &options, module);
      return report_module(job, *module, opened);
    }
  }
  return report_trouble(job, "take", job->command->member, "no member of that name holds IR");
}

// Leaves the last module open, in `*module`.
static Status handle_modules(Job *job, const irk_input *input, irk_module **module) {
  const uint32_t count = irk_input_module_count(input);
  if (!job->module_count)
    return report_missing_member(job, input, module);
  const irk_options options = options_for(job);
  Status status = STATUS_OK;
  for (uint32_t i = 0; i < count; i++) {
    if (!is_wanted(job, input, i))
      continue;
    irk_module_close(*module);
    job->module_index = i;
    job->member = irk_input_member(input, i);
    const irk_status opened = irk_module_open(input, i, &options, module);
    status = worse(status, *module ? job->command->tool->handle_module(job, *module, opened)
                                   : report_module(job, NULL, opened));
    job->module_number++;
  }
  return status;
}

static uint32_t thread_count(const Command *command) {
  return command->threads ? command->threads : irk_processor_count();
}

Status open_input(Job *job, irk_input **input) {
  const irk_status opened = is_standard_stream(job->path)
                                ? irk_input_open_fd(STDIN_FILENO, input_name(job), input)
                                : irk_input_open_file(job->path, input);
  return opened == IRK_OK
             ? STATUS_OK
             : report_trouble(job, "read", job->path, strerror(opened == IRK_NO_MEMORY ? ENOMEM : errno));
}

// One job at a time does this, in the order of the inputs. Returns null if the input cannot be read.
static irk_input *begin_job(const Batch *batch, size_t index, Job *job) {
  job->index = index;
  job->path = batch->command.inputs.items[index];
  irk_input *input = NULL;
  if (open_input(job, &input) != STATUS_OK)
    return NULL;
  for (uint32_t i = 0; i < irk_input_module_count(input); i++)
    job->module_count += is_wanted(job, input, i);
  claim_output_names(job);
  return input;
}

static Status run_job(Job *job, const irk_input *input, irk_module **module) {
  if (!input)
    return STATUS_TROUBLE;
  const Tool *const tool = job->command->tool;
  job->input = input;
  Status status = handle_modules(job, input, module);
  if (tool->finish_input)
    status = tool->finish_input(job, status);
  free((void *)job->rivals);
  return status;
}

static void run_in_turn(Batch *batch) {
  for (size_t i = 0; i < batch->command.inputs.count; i++) {
    irk_module_close(batch->last_module);
    irk_input_close(batch->last_input);
    batch->last_module = NULL;
    Job job = batch->pattern;
    catch_truncation(&batch->command, batch->command.inputs.items[i]);
    batch->last_input = begin_job(batch, i, &job);
    batch->status = worse(batch->status, run_job(&job, batch->last_input, &batch->last_module));
  }
}

static Job buffered_job(const Batch *batch, uint32_t worker, Printed *printed) {
  Job job = batch->pattern;
  job.worker = worker;
  job.is_buffered = true;
  job.out = open_memstream(&printed->out, &printed->out_size);
  job.err = open_memstream(&printed->err, &printed->err_size);
  if (!job.out || !job.err)
    usage_error(job.command, "out of memory");
  return job;
}

static Status run_buffered(Job *job, irk_input *input) {
  irk_module *module = NULL;
  const Status status = run_job(job, input, &module);
  irk_module_close(module);
  irk_input_close(input);
  if (ferror(job->out) || ferror(job->err) || fclose(job->out) || fclose(job->err))
    usage_error(job->command, "out of memory");
  return status;
}

static void print_finished(Batch *batch) {
  for (; batch->next_to_print < batch->command.inputs.count; batch->next_to_print++) {
    const Printed *const printed = &batch->printed[batch->next_to_print];
    if (!printed->done)
      return;
    fwrite(printed->err, 1, printed->err_size, batch->pattern.err);
    fwrite(printed->out, 1, printed->out_size, batch->pattern.out);
    free(printed->err);
    free(printed->out);
  }
}

static void *take_jobs(void *context) {
  Batch *const batch = context;
  pthread_mutex_lock(&batch->mutex);
  const uint32_t worker = batch->next_worker++;
  while (batch->next_to_start < batch->command.inputs.count) {
    const size_t index = batch->next_to_start++;
    Job job = buffered_job(batch, worker, &batch->printed[index]);
    irk_input *const input = begin_job(batch, index, &job);
    pthread_mutex_unlock(&batch->mutex);
    const Status status = run_buffered(&job, input);
    pthread_mutex_lock(&batch->mutex);
    batch->status = worse(batch->status, status);
    batch->printed[index].done = true;
    print_finished(batch);
  }
  pthread_mutex_unlock(&batch->mutex);
  return NULL;
}

// Otherwise one job's output file could get the number of a closed stream, and another job's diagnostics.
static void occupy_closed_streams(void) {
  for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
    while (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) >= 0)
      continue;
  }
}

// A thread that the system refuses is no failure: the others do its share.
static void run_side_by_side(Batch *batch, uint32_t workers) {
  batch->printed = calloc(batch->command.inputs.count, sizeof(Printed));
  if (!batch->printed)
    usage_error(&batch->command, "out of memory");
  occupy_closed_streams();
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  pthread_t threads[WORKER_LIMIT];
  uint32_t started = 0;
  while (started + 1 < workers && !pthread_create(&threads[started], &attributes, take_jobs, batch))
    started++;
  pthread_attr_destroy(&attributes);
  take_jobs(batch);
  for (uint32_t i = 0; i < started; i++)
    pthread_join(threads[i], NULL);
}

// An input that cannot be looked at is left all zeros here, and reported when its turn comes.
static uint64_t measure_inputs(Batch *batch) {
  const Words inputs = batch->command.inputs;
  struct stat *const files = calloc(inputs.count, sizeof(struct stat));
  batch->pattern.input_files = files;
  if (!files)
    usage_error(&batch->command, "out of memory");
  uint64_t size = 0;
  for (size_t i = 0; i < inputs.count; i++) {
    if (!is_standard_stream(inputs.items[i]) && !stat(inputs.items[i], &files[i]))
      size += (uint64_t)files[i].st_size;
  }
  return size;
}

Job tool_begin(Command *command, const Tool *tool, int argc, char **argv) {
  setvbuf(stderr, NULL, _IOLBF, BUFSIZ); // whole lines, which those of a parallel build do not tear
  command_parse(command, tool, argc, argv);
  const Job job = {.command = command,
                   .threads = command->threads,
                   .out = open_standard_stream(STDOUT_FILENO),
                   .err = open_standard_stream(STDERR_FILENO)};
  if (!job.out || !job.err)
    usage_error(command, "out of memory");
  setvbuf(job.err, NULL, _IOLBF, BUFSIZ);
  if (isatty(STDOUT_FILENO))
    setvbuf(job.out, NULL, _IOLBF, BUFSIZ);
  catch_truncation(command, NULL);
  if (command->format == FORMAT_SARIF)
    sarif_begin(command);
  return job;
}

int tool_end(Job *job, Status status) {
  if (job->command->format == FORMAT_SARIF)
    sarif_end(job, status);
  if (!fflush(job->out) && !ferror(job->out)) {
    close(STDOUT_FILENO); // the next tool in a pipe need not wait until our memory is freed
    return (int)status;
  }
  return (int)(errno == EPIPE ? STATUS_TROUBLE : report_trouble(job, "write", "-", strerror(errno)));
}

int tool_main(const Tool *tool, int argc, char **argv) {
  static Batch batch = {.mutex = PTHREAD_MUTEX_INITIALIZER};
  const Command *const command = &batch.command;
  batch.pattern = tool_begin(&batch.command, tool, argc, argv);
  const bool is_large = measure_inputs(&batch) >= SMALL_INPUTS;
  if (!is_large || command->inputs.count == 1 || command->threads == 1) {
    run_in_turn(&batch);
  } else {
    const uint32_t threads = thread_count(command);
    const size_t useful = command->inputs.count < WORKER_LIMIT ? command->inputs.count : WORKER_LIMIT;
    const uint32_t workers = threads < useful ? threads : (uint32_t)useful;
    batch.pattern.threads = threads / workers;
    run_side_by_side(&batch, workers);
  }
  return tool_end(&batch.pattern, batch.status);
}
