// Lists of arguments, and response files: `@FILE` stands for the words in FILE, quoted as for a shell.
#include "command.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

// This ends files that name each other, however they branch.
enum { RESPONSE_FILE_LIMIT = 1000 };

void words_add(const Command *command, Words *words, const char *word) {
  const bool is_full = !(words->count & (words->count + 1)); // the capacity is a power of two less one
  if (is_full) {
    const char **const items =
        (const char **)realloc((void *)words->items, (2 * words->count + 1) * sizeof *items);
    if (!items)
      usage_error(command, "out of memory");
    words->items = items;
  }
  words->items[words->count++] = word;
}

// Null for an empty file.
static char *read_response_file(Command *command, const char *path, FILE *file) {
  char *text = NULL;
  size_t capacity = 0;
  const ssize_t size = getdelim(&text, &capacity, '\0', file);
  words_add(command, &command->owned, text);
  if (size < 0 && !feof(file))
    usage_error(command, "cannot read '%s': %s", path, strerror(errno));
  if (size > 0 && !text[size - 1])
    usage_error(command, "'%s' holds a NUL byte; a response file must be UTF-8 text", path);
  if (command->owned.count > RESPONSE_FILE_LIMIT)
    usage_error(command, "more than %d response files; does '%s' name itself?", RESPONSE_FILE_LIMIT, path);
  fclose(file);
  return size < 0 ? NULL : text;
}

// Unquotes the word in place, and returns the text after it.
static char *cut_word(char *text) {
  char *end = text;
  char quote = '\0';
  for (; *text && (quote || !strchr(" \t\r\n", *text)); text++) {
    if (*text == '\\' && text[1])
      *end++ = *++text;
    else if (quote ? *text == quote : *text == '"' || *text == '\'')
      quote = (char)(quote ? '\0' : *text);
    else
      *end++ = *text;
  }
  text += *text != '\0';
  *end = '\0';
  return text;
}

// As in LLVM, an `@name` that names no file is an ordinary argument.
void add_argument(Command *command, Words *arguments, const char *argument) {
  FILE *const file = argument[0] == '@' ? fopen(argument + 1, "r") : NULL;
  if (!file) {
    words_add(command, arguments, argument);
    return;
  }
  char *text = read_response_file(command, argument + 1, file);
  if (!text)
    return;
  text += strncmp(text, "\xEF\xBB\xBF", 3) != 0 ? 0 : 3;
  while (*(text += strspn(text, " \t\r\n"))) {
    const char *const word = text;
    text = cut_word(text);
    add_argument(command, arguments, word);
  }
}
