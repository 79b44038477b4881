// An archive with other bitcode in its members, and its index of symbols made anew.
//
// A member keeps the symbols that the old index gives it. If that gives it none, as when `ar` could not read
// the bitcode, they are taken from the member.
#include "container/archive.h"
#include "container/repacker.h"
#include "support/map.h"

#include <inttypes.h>
#include <stdio.h>

// Apple's linker wants each member at a multiple of this.
enum { BSD_ALIGNMENT = 8 };

typedef struct Member {
  uint64_t old_at;
  uint64_t new_at; // from the end of the new index
  ArchiveMember parts;
  StrArray symbols;
} Member;

typedef struct Archive {
  Repacker *repacker;
  Box *box;
  Arena *arena;
  ARRAY(Member) members; // all but the first index
  HashMap by_offset;     // to the index in `members` plus one
  ArchiveMember index;   // without data if there is none
  bool is_bsd;
  bool is_windows; // its first member is a second index, which stays but for its offsets
  bool lacks_symbols;
  Buffer body;
} Archive;

static bool is_symbol_index(ArchiveMember member) { return member.is_index && !str_is(member.field, "//"); }

static void list_members(Archive *archive) {
  Box *const box = archive->box;
  Str long_names = STR("");
  for (uint64_t at = MAGIC_SIZE; at < box->bytes.size && !box->damaged;) {
    const ArchiveMember member = read_member(box, at, &long_names);
    if (at == MAGIC_SIZE && is_symbol_index(member)) {
      archive->index = member;
    } else {
      ARRAY_PUSH(archive->arena, &archive->members, (Member){.old_at = at, .parts = member});
      *hash_map_slot(archive->arena, &archive->by_offset, at) = archive->members.count;
    }
    archive->is_bsd |=
        str_starts_with(member.field, STR("#1/")) || str_starts_with(member.field, STR("__.SYMDEF"));
    at = member.next;
  }
  archive->is_windows = archive->members.count && str_is(archive->members.items[0].parts.field, "/");
}

// Null if no member starts there.
static Member *member_at(const Archive *archive, uint64_t offset) {
  const uint32_t place = hash_map_get(&archive->by_offset, offset);
  return place ? &archive->members.items[place - 1] : NULL;
}

static void add_symbol(Archive *archive, uint64_t offset, Str name) {
  Member *const member = member_at(archive, offset);
  archive->box->damaged |= !member;
  if (member)
    ARRAY_PUSH(archive->arena, &member->symbols, name);
}

// A count, an offset for each symbol, and the names one after another.
static void read_gnu_index(Archive *archive, Box *index, uint32_t word) {
  index->big_endian = true;
  const uint64_t count = box_number(index, 0, word);
  uint64_t name_at = word * (1 + count);
  for (uint64_t i = 0; i < count && !index->damaged; i++) {
    const Str name = box_name(index, name_at, UINT32_MAX);
    add_symbol(archive, box_number(index, word * (1 + i), word), name);
    name_at += name.size + 1;
  }
}

// The size of a table that has the offsets of a name and of a member for each symbol; then that of the names.
static void read_bsd_index(Archive *archive, Box *index, uint32_t word) {
  const uint64_t size = box_number(index, 0, word);
  for (uint64_t at = word; at < size && !index->damaged; at += 2 * (uint64_t)word)
    add_symbol(archive, box_number(index, at + word, word),
               box_name(index, size + 2 * (uint64_t)word + box_number(index, at, word), UINT16_MAX));
}

static void read_index(Archive *archive) {
  Box index = {.bytes = archive->index.data};
  const Str name = archive->index.name;
  const uint32_t word = str_is(name, "/SYM64") || str_starts_with(name, STR("__.SYMDEF_64")) ? 8 : 4;
  if (index.bytes.size)
    (str_starts_with(name, STR("__.SYMDEF")) ? read_bsd_index : read_gnu_index)(archive, &index, word);
  archive->box->damaged |= index.damaged;
}

static void find_symbols(Archive *archive, Member *member, const Replacement *first) {
  const ContainerKind *const kind = container_kind(member->parts.data);
  if (kind && kind->unwrap == unwrap_elf) {
    add_elf_symbols(archive->arena, &(Box){.bytes = member->parts.data}, &member->symbols);
    return;
  }
  for (const Replacement *module = first; module < archive->repacker->next; module++)
    ARRAY_APPEND(archive->arena, &member->symbols, module->symbols.items, module->symbols.count);
  archive->lacks_symbols |=
      first == archive->repacker->next && (kind || str_starts_with(member->parts.data, STR("BC\xC0\xDE")));
}

static void store_size(Buffer *out, uint64_t header_at) {
  char digits[sizeof "18446744073709551615"];
  snprintf(digits, sizeof digits, "%-*" PRIu64, SIZE_SIZE, out->size - header_at - HEADER_SIZE);
  memcpy(out->data + header_at + SIZE_AT, digits, SIZE_SIZE);
}

static void put_member(Archive *archive, Member *member) {
  Buffer *const out = &archive->body;
  const Str data = member->parts.data;
  const Replacement *const first = archive->repacker->next;
  member->new_at = out->size;
  put_str(out, str_between(archive->box->bytes.data + member->old_at, data.data));
  const size_t start = out->size;
  repack_part(archive->repacker, data, out);
  while (archive->is_bsd && first != archive->repacker->next &&
         (out->size - start - data.size) % BSD_ALIGNMENT)
    put_char(out, '\0');
  store_size(out, member->new_at);
  put_text(out, out->size % 2 ? "\n" : "");
  if (!member->symbols.count && !archive->is_windows)
    find_symbols(archive, member, first);
}

static void put_word(Buffer *out, uint64_t number, bool big_endian) {
  buffer_take(out, 4, 4);
  store_number(out, out->size - 4, number, 4, big_endian);
}

// Returns the names, which end the index at a fitting size, and counts them.
static Str gather_names(const Archive *archive, uint64_t *count) {
  Buffer names = {.arena = archive->arena};
  for (uint32_t i = 0; i < archive->members.count; i++) {
    const StrArray symbols = archive->members.items[i].symbols;
    for (uint32_t k = 0; k < symbols.count; k++) {
      put_str(&names, symbols.items[k]);
      put_char(&names, '\0');
    }
    *count += symbols.count;
  }
  while (names.size % (archive->is_bsd ? BSD_ALIGNMENT : 2))
    put_char(&names, '\0');
  return buffer_str(&names);
}

static void put_index(const Archive *archive, Buffer *out, size_t archive_at) {
  const bool is_bsd = archive->is_bsd;
  uint64_t count = 0;
  const Str names = gather_names(archive, &count);
  const size_t header_at = out->size;
  put_text(out, is_bsd ? "#1/12           " : "/               ");
  put_text(out, "0           0     0     0                 `\n");
  put_str(out, is_bsd ? STR("__.SYMDEF\0\0\0") : STR(""));
  const uint64_t table_size = (is_bsd ? 8 : 4) * count;
  put_word(out, is_bsd ? table_size : count, !is_bsd);
  const uint64_t body_at = out->size - archive_at + table_size + (is_bsd ? 4 : 0) + names.size;
  uint64_t name_at = 0;
  for (const Member *member = archive->members.items;
       member < archive->members.items + archive->members.count; member++) {
    for (uint32_t k = 0; k < member->symbols.count; name_at += member->symbols.items[k++].size + 1) {
      if (is_bsd)
        put_word(out, name_at, false);
      put_word(out, body_at + member->new_at, !is_bsd);
    }
  }
  if (is_bsd)
    put_word(out, names.size, false);
  put_str(out, names);
  store_size(out, header_at);
}

// It starts with a count of members, and the offset of each.
static void mend_windows_index(Archive *archive, uint64_t body_at) {
  Box index = {.bytes = archive->members.items[0].parts.data};
  const uint64_t count = box_number(&index, 0, 4);
  for (uint64_t i = 1; i <= count && !archive->box->damaged; i++) {
    const Member *const member = member_at(archive, box_number(&index, 4 * i, 4));
    archive->box->damaged |= !member || index.damaged;
    if (!archive->box->damaged)
      store_number(&archive->body, HEADER_SIZE + 4 * i, body_at + member->new_at, 4, false);
  }
}

void repack_archive(Repacker *repacker, Box *box, Buffer *out) {
  Archive archive = {
      .repacker = repacker, .box = box, .arena = repacker->arena, .body.arena = repacker->arena};
  list_members(&archive);
  read_index(&archive);
  for (uint32_t i = 0; i < archive.members.count && !box->damaged; i++)
    put_member(&archive, &archive.members.items[i]);
  if (box->damaged || !archive.members.count)
    return;
  const size_t archive_at = out->size;
  put_str(out, box_slice(box, 0, MAGIC_SIZE));
  // Without an index a linker looks into the members, or asks for `ranlib`. One with gaps would mislead it.
  if (archive.index.data.size || !archive.lacks_symbols)
    put_index(&archive, out, archive_at);
  if (archive.is_windows)
    mend_windows_index(&archive, out->size - archive_at);
  put_str(out, buffer_str(&archive.body));
  if (out->size > UINT32_MAX)
    repacker->problem = "the archive would be larger than 4 GiB";
}
