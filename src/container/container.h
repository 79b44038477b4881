// Finding the IR in a file: inside archives, object files and wrappers, or in another encoding of text.
#ifndef IRK_CONTAINER_CONTAINER_H
#define IRK_CONTAINER_CONTAINER_H

#include "support/array.h"

// The members of an archive that may be code, but hold no bitcode: objects, compressed files, text IR.
typedef struct NativeMembers {
  Str first;
  uint32_t count;
} NativeMembers;

// A run of bytes that a reader can take, or the reason why there is none.
typedef struct Payload {
  Str bytes;
  bool is_text;
  Str member;            // of an archive; or else its target or function
  Str label;             // all such names that lead to it
  Str bitcode_paths;     // a line for each file, in an object from wllvm or gllvm; it has a problem too
  const char *container; // what it was found in, from the outside in; empty for a plain file
  const char *problem;   // or null
  NativeMembers beside;  // in the file's first payload
} Payload;

typedef ARRAY(Payload) PayloadArray;

typedef struct Unwrapping {
  bool (*is_binary_ir)(Str bytes); // the magic numbers of the formats belong to their readers
  // Loads a member of a thin archive, padded like the file. Returns 0 or an errno. Null if the file has no
  // path.
  int (*load_member)(void *context, Str path, Str *bytes);
  void *context;
} Unwrapping;

// Whether a file that starts in that way is a container that irkit opens.
bool container_recognise(Str start);
// Gives at least one payload. `file` is followed by INPUT_PADDING NULs, and so is a payload of text.
PayloadArray container_unwrap(Arena *arena, Str file, const Unwrapping *how);

#endif
