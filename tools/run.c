// Running a tool over its inputs, side by side where that pays. What they print keeps their order.
#include "job.h"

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
  struct stat *files;
  uint32_t threads_each;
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
  options.error_limit = command->error_limit;
  options.flags = (command->discard_value_names ? IRK_DISCARD_VALUE_NAMES : 0U) |
                  (command->warnings_are_errors ? IRK_WARNINGS_ARE_ERRORS : 0U) |
                  (command->strip_debug ? IRK_STRIP_DEBUG_INFO : 0U) | (command->verbose ? IRK_REMARKS : 0U);
  command->tool->set_options(command, &options);
  return options;
}

bool is_wanted(const Job *job, const irk_input *input, uint32_t index) {
  const char *const wanted = job->command->member;
  const irk_string member = irk_input_member(input, index);
  return !wanted || (member.size == strlen(wanted) && !memcmp(member.data, wanted, member.size));
}

// Leaves the last module open, in `*module`.
static Status handle_modules(Job *job, const irk_input *input, irk_module **module) {
  const uint32_t count = irk_input_module_count(input);
  for (uint32_t i = 0; i < count; i++)
    job->module_count += is_wanted(job, input, i);
  if (!job->module_count)
    return report_trouble(job, "take", job->command->member, "no member of that name holds IR");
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
  const irk_status opened = is_standard_stream(job->path) ? irk_input_open_fd(STDIN_FILENO, "<stdin>", input)
                                                          : irk_input_open_file(job->path, input);
  return opened == IRK_OK
             ? STATUS_OK
             : report_trouble(job, "read", job->path, strerror(opened == IRK_NO_MEMORY ? ENOMEM : errno));
}

static Status run_job(Job *job, irk_input **input, irk_module **module) {
  if (open_input(job, input) != STATUS_OK)
    return STATUS_TROUBLE;
  job->input = *input;
  const Status status = handle_modules(job, *input, module);
  const Tool *const tool = job->command->tool;
  return tool->finish_input ? tool->finish_input(job, status) : status;
}

static Job job_for(const Batch *batch, size_t index, uint32_t worker) {
  return (Job){.command = &batch->command,
               .input_files = batch->files,
               .path = batch->command.inputs.items[index],
               .worker = worker,
               .threads = batch->threads_each,
               .out = stdout,
               .err = stderr};
}

static void run_in_turn(Batch *batch) {
  for (size_t i = 0; i < batch->command.inputs.count; i++) {
    irk_module_close(batch->last_module);
    irk_input_close(batch->last_input);
    batch->last_module = NULL;
    Job job = job_for(batch, i, 0);
    batch->status = worse(batch->status, run_job(&job, &batch->last_input, &batch->last_module));
  }
}

static Status run_buffered(Job *job, Printed *printed) {
  job->out = open_memstream(&printed->out, &printed->out_size);
  job->err = open_memstream(&printed->err, &printed->err_size);
  if (!job->out || !job->err)
    usage_error(job->command, "out of memory");
  irk_input *input = NULL;
  irk_module *module = NULL;
  const Status status = run_job(job, &input, &module);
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
    fwrite(printed->err, 1, printed->err_size, stderr);
    fwrite(printed->out, 1, printed->out_size, stdout);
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
    pthread_mutex_unlock(&batch->mutex);
    Job job = job_for(batch, index, worker);
    const Status status = run_buffered(&job, &batch->printed[index]);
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
  batch->files = calloc(inputs.count, sizeof(struct stat));
  if (!batch->files)
    usage_error(&batch->command, "out of memory");
  uint64_t size = 0;
  for (size_t i = 0; i < inputs.count; i++) {
    if (!is_standard_stream(inputs.items[i]) && !stat(inputs.items[i], &batch->files[i]))
      size += (uint64_t)batch->files[i].st_size;
  }
  return size;
}

int tool_main(const Tool *tool, int argc, char **argv) {
  static Batch batch = {.mutex = PTHREAD_MUTEX_INITIALIZER};
  const Command *const command = &batch.command;

  setvbuf(stderr, NULL, _IOLBF, BUFSIZ); // whole lines, which those of a parallel build do not tear
  command_parse(&batch.command, tool, argc, argv);
  batch.threads_each = command->threads;
  const bool is_large = measure_inputs(&batch) >= SMALL_INPUTS;
  if (!is_large || command->inputs.count == 1 || command->threads == 1) {
    run_in_turn(&batch);
  } else {
    const uint32_t threads = thread_count(command);
    const size_t useful = command->inputs.count < WORKER_LIMIT ? command->inputs.count : WORKER_LIMIT;
    const uint32_t workers = threads < useful ? threads : (uint32_t)useful;
    batch.threads_each = threads / workers;
    run_side_by_side(&batch, workers);
  }
  if (!fflush(stdout) && !ferror(stdout)) {
    close(STDOUT_FILENO); // the next tool in a pipe need not wait until our memory is freed
    return (int)batch.status;
  }
  Job job = job_for(&batch, 0, 0);
  return (int)(errno == EPIPE ? STATUS_TROUBLE : report_trouble(&job, "write", "-", strerror(errno)));
}
