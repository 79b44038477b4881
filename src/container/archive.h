// The members of an archive, for reading it and for writing it anew.
#ifndef IRK_CONTAINER_ARCHIVE_H
#define IRK_CONTAINER_ARCHIVE_H

#include "container/unwrap.h"

// A member's header is text, each field padded with blanks.
enum { MAGIC_SIZE = 8, NAME_SIZE = 16, SIZE_AT = 48, SIZE_SIZE = 10, END_AT = 58, HEADER_SIZE = 60 };

typedef struct ArchiveMember {
  Str field; // the name as the header has it
  Str name;
  Str data;
  bool is_index; // of symbols or of long names
  uint64_t next; // where the next header is
} ArchiveMember;

// `long_names` starts empty, and is set by the member that holds them.
ArchiveMember read_member(Box *box, uint64_t at, Str *long_names);

#endif
