// The bitcode reader on streams that no tool at hand writes: those of old releases, of later ones, and
// damaged ones. A stream is spelt `ID{ ... }` for a block and `CODE:FIELD,'text',...` for a record.
#include "unit.h"

#include "bitcode/stream/bit_writer.h"
#include "irkit/irkit.h"
#include "support/buffer.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Case {
  const char *stream;
  const char *expected; // a part of the text, or of the first error
} Case;

enum { SPELT_WIDTH = 3, DEEPEST_BLOCK = 8 };

// 0: i32, 1: i32*, 2: void, 3: i32 (i32*, i32), 4: a pointer to that, 5: metadata, 6: i1,
// 7: i32 addrspace(1)*, 8: i8, 9: i8*
#define TYPES "17{ 1:10 7:32 8:0,0 2: 21:0,0,1,0 8:3,0 16: 7:1 8:0,1 7:8 8:8,0 } "
#define MODULE(contents) "8{ 1:1 " TYPES contents " }"
// The function is value 0, and its arguments are 1 and 2.
#define FUNCTION "8:4,0,0,0,0,0,0,0 14{ 1:0,'f' } "
#define BODY(records) MODULE(FUNCTION "12{ 1:1 " records " }")
#define DEBUG_INFO(records) MODULE("15{ 1:'s' " records " }")
#define FROM(producer) "13{ 1:'" producer "' 2:0 } "

static const Case old_cases[] = {
    // Operands by absolute number, and a load and a store that leave types and alignments out.
    {"8{ 1:0 " TYPES FUNCTION "12{ 1:1 20:1,0,0 24:1,2,0,1 10:3 } }",
     "  %3 = load i32, i32* %0, align 4\n  store volatile i32 %1, i32* %0, align 4\n  ret i32 %3\n"},
    {BODY("37:2,1,1,0,5,1 10:1"), "  %3 = cmpxchg i32* %0, i32 %1, i32 %1 acq_rel acquire, align 4\n  %4 = "
                                  "extractvalue { i32, i1 } %3, 0\n"
                                  "  ret i32 %4\n"},
    {BODY("3:2,7,11 10:2"), "  %3 = ptrtoint i32* %0 to i64\n  %4 = inttoptr i64 %3 to i32 addrspace(1)*\n"},
    {BODY("30:2,1 10:2"), "  %3 = getelementptr inbounds i32, i32* %0, i32 %1\n"},
    {BODY("12:78970880,0,1,0,1,2,0,2,6,1,18,0"),
     "    i32 1, label %2\n    i32 2, label %2\n    i32 3, label %2\n    i32 9, label %2\n"},
    {BODY("40:0,3,1,0 10:1"),
     "@f(i32* %0, i32 %1) personality i32 (i32*, i32)* @f {\n  %3 = landingpad i32\n"},
    {MODULE("9{ 1:1,524416,2,64,4294967295,2199023255584 } 8:4,0,1,0,1,0,0,0 14{ 1:0,'f' }"),
     "; Function Attrs: nounwind uwtable\ndeclare i32 @f(i32* byval(i32) align 8, i32) #0\n"},
    {MODULE("10{ 3:1,4294967295,4,'no-frame-pointer-elim',0,'true',0 } 9{ 2:1 } 8:4,0,1,0,1,0,0,0"),
     "attributes #0 = { \"frame-pointer\"=\"all\" }"},
    {MODULE("7:1,0,2,11,0,0 11{ 4:6 } 14{ 1:0,'g' }"),
     "$g = comdat any\n\n@g = linkonce_odr global i32 3, comdat\n"},
    {MODULE("2:'x86_64-apple-darwin' 7:1,0,2,11,0,0 11{ 4:6 } 14{ 1:0,'g' }"),
     "@g = linkonce_odr global i32 3\n"},
    {MODULE("7:1,0,0,5,0,0 14{ 1:0,'g' }"), "@g = external dllimport global i32\n"},
    // A node of typed values, which refers to a string before its record.
    {MODULE("11{ 4:6 } 15{ 8:5,1,0,0,2,0 1:'s' 4:'n' 10:0 }"), "!0 = !{!\"s\", i32 3, null}\n"},
    {DEBUG_INFO("13:0,5,3 4:'n' 10:1"), "!DISubrange(count: 5, lowerBound: -2)"},
    {DEBUG_INFO("14:0,3,1 4:'n' 10:1"), "!DIEnumerator(name: \"s\", value: -2)"},
    {DEBUG_INFO("29:0,6,28,8,157,0,4 4:'n' 10:1"),
     "!DIExpression(DW_OP_constu, 8, DW_OP_minus, DW_OP_deref, DW_OP_LLVM_fragment, 0, 4)"},
    {DEBUG_INFO("24:0,0,0,1,7 4:'n' 10:1"), "!DINamespace(name: \"s\", scope: null)"},
    // A type by its identifier.
    {DEBUG_INFO("18:0,19,0,0,0,0,0,0,0,0,0,0,0,0,0,1 17:0,15,0,0,0,0,1,64,0,0,0,0 4:'n' 10:2"),
     "!0 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !1, size: 64)\n!1 = !DICompositeType("},
    // A unit that lists its subprogram, which names its function.
    {MODULE(FUNCTION
            "15{ 2:4,0 21:0,0,0,0,0,7,0,1,1,8,0,0,0,0,0,1,0,0,0 3:2 20:1,12,0,0,0,0,0,0,1,0,0,3,0,0 } "
            "12{ 1:1 10:1 }"),
     "!0 = distinct !DISubprogram(scope: null, line: 7, scopeLine: 8, spFlags: DISPFlagLocalToUnit | "
     "DISPFlagDefinition, unit: !1)"},
    // A variable that names its global.
    {MODULE("7:1,0,0,0,0,0 14{ 1:0,'g' } 15{ 2:1,0 27:0,0,0,0,0,0,0,0,1,1,0 }"),
     "@g = external global i32, !dbg !0\n\n!0 = distinct !DIGlobalVariableExpression(var: !1, expr: "
     "!DIExpression())"},
    {MODULE("8:4,0,1,0,0,0,0,0 8:4,0,0,0,0,0,0,0 14{ 1:0,'f' } 15{ 1:'branch_weights' 3:1 6:2,'prof' } "
            "12{ 1:1 34:0,0,4,2,1 10:1 16{ 11:0,2,1 } }"),
     "  %3 = call i32 @f(i32* %0, i32 %1)\n"},
};

// 0: i32, 1: i32*, 2: void, 3: void (i32*), 4: a pointer to that, 5: metadata
#define LLVM2(contents) "8{ 10{ 1:6 7:32 8:0 2: 9:0,0,2,1 8:3 16: } " contents " }"
#define DEFINED "8:4,0,0,0,0,0,0,0 "
#define TWO_BODIES(a, b) LLVM2(DEFINED DEFINED "15{ 2: } 12{ 1:1 " a " } 12{ 1:1 " b " } 15{ 6:1,'k' }")

// What the files of the releases, in cases/llvm2, do not show.
static const Case llvm2_cases[] = {
    {TWO_BODIES("20:2,0,0 10:", "20:2,0,0 10: 16{ 7:3,1,0 }"), "  ret void, !k !0\n}\n\n!0"},
    {LLVM2("8:4,0,1,0,0,0,0,0 9:4,0,0 7:1,0,0,0,0,0 8:4,0,0,0,0,0,0,0 12{ 1:1 22:0,0,1,2 10: } 14{ 1:0,'f' "
           "1:1,'a' }"),
     "  call void @f(i32* @0)\n"},
    // A pointer to itself, loaded through twice.
    {"8{ 10{ 1:4 8:0 2: 9:0,0,1,0 8:2 } 8:3,0,0,0,0,0,0,0 12{ 1:1 20:1,0,0 20:2,0,0 21:3,1,0,0 10: } }",
     "  %3 = load ptr, ptr %2, align 8\n  store ptr %3, ptr %0, align 8\n"},
    {"8{ 10{ 1:2 7:32 17:0,0 } }", "only LLVM 2.7 had `union` types"},
    {"8{ 10{ 1:1 9:0,0,0 } }", "type 0 cannot be part of this type"},
    {LLVM2("10:1"), "1 values are to be kept, but there are only 0"},
    {LLVM2("8:4,0,1,0,0,0,0,0 14{ 1:0,'llvm.trap' }"), "@llvm.trap has no modern form with its old type"},
    // LLVM 3.0 still had `unwind`.
    {"8{ " TYPES FUNCTION "12{ 1:1 14: } }", "call i32 @_Unwind_ForcedUnwind("},
};

// What LLVM lets pass or mends, whatever wrote it.
static const Case lenient_cases[] = {
    // A constant with `nnan`.
    {"8{ 1:1 17{ 1:3 4: 21:0,0 8:1,0 } 8:2,0,0,0,0,0,0,0 12{ 1:1 11{ 1:0 2: 10:0,1,1,2 } 10:1 } }",
     "  ret double fadd (double"},
    {MODULE("9{ 2:7 } 8:4,0,1,0,1,0,0,0"), "declare i32 @0(i32*, i32)\n"},
    {MODULE("10{ 3:1,1,0,9 3:2,1,0,39 } 9{ 2:1,2 } 8:4,0,1,0,1,0,0,0"), "(i32* noalias nonnull, i32)"},
    {BODY("10:1 14{ 1:1,'a' 1:2,'a' }"), "@f(i32* %a, i32 %a1)"},
    {"8{ 17{ 1:2 19:'s' 6:0 19:'s' 6:0 } 7:0,2,0,0,0,0 7:1,2,0,0,0,0 }",
     "%s = type opaque\n%s.0 = type opaque\n"},
    {"8{ 17{ 1:1 7:128 } 7:0,2,2,0,0,0 11{ 1:0 4:3 } }", "global i128 18446744073709551615\n"},
    {MODULE("7:1,0,0,0,0,0 7:9,2,3,0,0,0 11{ 1:9 11:11,0,0 }"), "bitcast (i32* @0 to i8*)"},
    {FROM("LLVM14.0.6") BODY("3:2,7,11 10:2"), "  %4 = inttoptr i64 %3 to i32 addrspace(1)*\n"},
    {FROM("LLVM14.0.6")
         MODULE(FUNCTION "22{ 6:2,'prof' } 15{ 1:'branch_weights' 3:1 } 12{ 1:1 11:0 16{ 11:0,2,1 } }"),
     "  br label %2\n"},
    {FROM("LLVM14.0.6") MODULE(FUNCTION "22{ 6:1,'tbaa' } 15{ 3: } 12{ 1:1 20:2,0,3,0 10:1 16{ 11:0,1,0 } }"),
     ", align 4\n  ret"},
    {FROM("LLVM14.0.6")
         MODULE("11{ 4:12 } 15{ 1:'Linker Options' 2:0,0 3: 3:3 3:2,1,4 4:'llvm.module.flags' 10:4 }"),
     "!llvm.linker.options = !{!2}"},
    {FROM("LLVM14.0.6") "8{ 1:1 17{ 1:6 7:32 2: 21:0,1 8:2,0 18:0,0,3 11:1,4 } 7:5,2,2,2,0,0 11{ 1:5 2: } "
                        "14{ 1:0,'llvm.global_ctors' } }",
     "appending global [1 x { i32, void ()*, i8* }] zeroinitializer"},
    {FROM("LLVM16.0.0") "8{ 1:1 17{ 1:1 7:32 } 7:0,2,2,3,0,0,0,0,0,0,2 11{ 2: } }",
     "@0 = internal global i32 0"},
};

static const Case newer_cases[] = {
    {"8{ 17{ 1:1 7:32,1 } }", "a record with code 7 has an unknown field 1"},
    {MODULE("11{ 4:6,1 }"), "a record with code 4 has an unknown field 1"},
    {FROM("LLVM99.1.0") BODY("70:1"), "the producer is LLVM99.1.0, but irkit knows LLVM only up to "},
    {FROM("LLVM99.1.0") BODY("70:1"), ": unknown record code 70, in the function block"},
    {FROM("LLVM99.1.0") MODULE("10{ 3:1,0,0,200 }"), ": unknown attribute 200"},
    {FROM("LLVM99.1.0") MODULE("40{ }"), ": unknown block id 40"},
    {FROM("LLVM99.1.0") BODY("2:1,1,0,4 10:1"), ": `add` has an unknown flag, bit 2"},
    {FROM("LLVM99.1.0") DEBUG_INFO("22:0,0,0,1,1,9"), ": a record with code 22 has an unknown field 5"},
    {FROM("LLVM99.1.0") BODY("10:1"), "  ret i32 %1\n"},
    {MODULE("40{ } " FUNCTION "12{ 1:1 10:1 }"), "  ret i32 %1\n"},
    {FROM("LLVM22.1.0") MODULE("10{ 3:1,1,0,24,0,68 } 9{ 2:1 } 8:3,0,1,0,1,0,0,0 14{ 1:0,'f' }"),
     "declare i32 @f(i32* noundef, i32)"}, // without `signext`
    {FROM("LLVM22.1.0") "8{ 1:1 17{ 1:6 2: 5: 16: 21:0,0,1 21:0,0,2 25:0 } 8:4,0,1,0,0,0,0,0 "
                        "8:3,0,0,0,0,0,0,0 "
                        "12{ 1:1 15{ 2:1,2 } 34:0,32768,4,3,3 10: } }",
     "  call void @0(metadata label %0)\n"},
    {FROM("LLVM22.1.0") "8{ 1:1 17{ 1:1 17: } 7:0,2,0,0,0,0 }", "@0 = external global <1 x i64>\n"},
    // Typed pointers beside an attribute that came after them.
    {FROM("LLVM16.0.6") MODULE("10{ 3:1,4294967295,1,86,0 } 9{ 2:1 } 8:3,0,1,0,1,0,0,0 14{ 1:0,'f' }"),
     "; Function Attrs: memory(none)\ndeclare i32 @f(ptr, i32)"},
};

// Each is valid. The verifier does not look into the attachments of a variable.
#define ATTACHED(records) MODULE("7:1,0,0,0,0,0 22{ 6:50,'k' } 15{ " records " 36:0,50,0 }")

#define VARIABLE_WITH(attribute)                                                                             \
  FROM("LLVM22.1.0")                                                                                         \
  "8{ 1:1 17{ 1:1 25:0 } 10{ 3:1,4294967295," attribute " } 9{ 2:1 } 7:0,2,0,0,0,0,0,0,0,0,0,0,1 }"

static const Case unspellable_cases[] = {
    {"8{ 1:1 17{ 1:2 19:'s',0 6:0 8:0,0 } 7:1,0,0,0,0,0 }", "text cannot express the name \"s\\00\""},
    {BODY("16:0 10:1"), "text cannot express a `phi` without entries"},
    {FROM("LLVM22.1.0") "8{ 1:1 17{ 1:1 25:0 } 15{ 46: 3:1 4:'n' 10:1 } }",
     "text cannot express a !DIArgList"},
    {FROM("LLVM17.0.6") "8{ 1:1 17{ 1:1 25:0 } 15{ 46: 4:'n' 10:0 } }",
     "text cannot express a !DIArgList in named"},
    {"8{ 1:1 17{ 1:5 7:32 8:0,0 2: 21:0,2,1 8:3,0 } 10{ 3:1,1,6,29,2 } 9{ 2:1 } 8:4,0,1,0,1,0,0,0 }",
     "text cannot express `void`"},
    {MODULE("20{ 10:9 22:0,0 }"), "text cannot express a summary whose list `summary` is empty"},
    {FROM("LLVM22.1.0") "8{ 1:1 17{ 1:2 25:0 21:0,0 } 8:1,0,0,0,0,0,0,0 18:1,5,0,0,0 12{ 1:1 15: } }",
     "must be in the address space of its resolver"},
    {MODULE("7:1,0,2,7,0,0 11{ 4:2 }"), "text cannot express an `extern_weak` variable with an initialiser"},
    {"8{ 1:1 17{ 1:1 7:32 } 12:1,0 7:0,2,2,0,0,0,0,0,0,0,0,1 11{ 4:2 } }", "text cannot express a comdat"},
    {FROM("LLVM17.0.6") "8{ 1:1 17{ 1:2 25:0 21:0,0 } 8:1,0,0,0,0,0,0,0 18:1,0,0,0,0 22{ 6:50,'k' } 15{ 3: "
                        "36:1,50,0 } 12{ 1:1 15: } }",
     "text cannot express an attachment on an ifunc"},
    {VARIABLE_WITH("1,51,4294967297"), "text cannot express the `allocsize` or `allockind`"},
    {VARIABLE_WITH("1,82,0"), "text cannot express the `allocsize` or `allockind`"},
    {ATTACHED("22:0,0,0,1,1"), "text cannot express a !DILexicalBlock whose `scope` is missing"},
    {ATTACHED("22:0,1,0,1,1"), "!DILexicalBlock(scope: !0, line: 1, column: 1)"},
};

static const Case damaged_cases[] = {
    {"8{ 17{ 1:2 11:4,1 7:32 } }", "type 1 is used before its record, but is no identified struct"},
    {"8{ 17{ 1:4000000000 } }", "the number of types cannot be 4000000000"},
    {MODULE("11{ 10:0,1,1 10:0,0,0 }"), "a constant is part of itself"},
    {MODULE("10{ 3:1,1,1,102,32 }"), "`captures` cannot have the value 32"},
    {MODULE("10{ 3:1,30000000,0,68 } 9{ 2:1 }"), "may cost at most 2^27 steps"},
    {MODULE("11{ 1:1 30:3,0,0,0 }"), "this inline assembly cannot have the type i32*"},
    {MODULE("11{ 7:0 }"), "a constant of type i32 cannot have 1 elements"},
    {MODULE("7:1,0,2,0,0,0 11{ 1:6 2: }"), "a value has the type i1 where i32 is needed"},
    {MODULE(FUNCTION "11{ 1:1 21:4,0,0 } 12{ 1:1 10:1 }"), "a block address cannot have the type i32*"},
    {MODULE(FUNCTION "11{ 1:9 21:4,0,1 } 12{ 1:1 10:1 }"), "names block 1 of @f, which has no such block"},
    {MODULE(FUNCTION), "1 functions are defined, but there are 0 bodies"},
    {DEBUG_INFO("20:1,12,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,3 4:'n' 10:1"), "`Apple` needs LLVM 17"},
    {DEBUG_INFO("3:3"), "metadata 2 is not defined, in the metadata block"},
    {DEBUG_INFO("3: 16:0,2,0"), "the `filename` of a !DIFile cannot be metadata 1"},
    {BODY("10:4294967295,0"), "value 4 is not defined"},
    {BODY("2:0,1,1,0 2:2,2,0 10:1"), "%1 has the type i32, but is used as i32*"},
    {BODY("11:1"), "block 1 is not defined"},
    {BODY("2:1,1,0"), "the block %2 ends without a terminator"},
    {BODY("10:1 10:1"), "an instruction after the last of the 1 blocks"},
    {BODY("15{ 2:0,2 3:1 } 10:1"), "a node has a value of a function as its operand"},
    {BODY("15{ 3: } 2:1,1,0 11{ 2: } 65:0,0 10:1"), "a debug record does not follow its instruction"},
    {BODY("10:1 18{ 2:1,1,0 }"), "the order of a block's uses is no permutation"},
};

static const char *spell_record(BitWriter *out, const char *at, uint32_t code) {
  while (at[1] != ' ') {
    char *end = NULL;
    if (at[1] == '\'') {
      end = strchr(at + 2, '\'') + 1;
      add_text_fields(out, str_between(at + 2, end - 1));
    } else {
      add_field(out, strtoull(at + 1, &end, 10));
    }
    at = *end == ',' ? end : end - 1;
  }
  end_record(out, code);
  return at + 1;
}

static Str spell_stream(Arena *arena, const char *at) {
  BitWriter out = {.arena = arena, .abbrev_width = WIDTH_TOP_LEVEL_ABBREV};
  OpenBlock blocks[DEEPEST_BLOCK] = {0};
  uint32_t depth = 0;
  emit_bytes(&out, BITCODE_MAGIC);
  while (*at) {
    if (*at == '}')
      leave_block(&out, blocks[--depth]);
    if (!is_digit(*at)) {
      at++;
      continue;
    }
    char *end = NULL;
    const uint32_t number = (uint32_t)strtoul(at, &end, 10);
    if (*end == '{')
      blocks[depth++] = enter_block(&out, (BlockId)number, SPELT_WIDTH);
    at = *end == '{' ? end : spell_record(&out, end, number);
  }
  return bit_writer_str(&out);
}

static bool append(void *buffer, const void *data, size_t size) {
  put_str(buffer, (Str){data, size});
  return true;
}

// Leaves in `result` the text, or the first diagnostic. Returns whether it is the text.
static bool translate(Str bitcode, bool verifying, Buffer *result) {
  irk_input *input = NULL;
  irk_module *module = NULL;
  irk_options options = irk_default_options();
  options.flags = IRK_KEEP_ALL_DEBUG_INFO;
  assert_int_equal(irk_input_open_memory(bitcode.data, bitcode.size, "test", &input), IRK_OK);
  irk_status status = irk_module_open(input, 0, &options, &module);
  if (status == IRK_OK && verifying)
    status = irk_module_verify(module);
  if (status == IRK_OK)
    status = irk_module_write(module, IRK_TEXT, 0, append, result);
  if (status != IRK_OK) {
    assert_int_equal(status, IRK_INVALID);
    assert_true(irk_module_diagnostic_count(module));
    put_text(result, irk_module_diagnostic(module, 0)->message);
  }
  irk_module_close(module);
  irk_input_close(input);
  return status == IRK_OK;
}

static bool disassemble(Str bitcode, Buffer *result) { return translate(bitcode, false, result); }

static void check_cases(Arena *arena, const Case *cases, size_t count, bool verifying) {
  uint32_t failures = 0;
  for (const Case *test = cases; test < cases + count; test++) {
    Buffer result = {.arena = arena};
    translate(spell_stream(arena, test->stream), verifying, &result);
    if (!strstr(buffer_text(&result), test->expected)) {
      print_error("%s\nshould give\n%s\nbut gives\n%s\n", test->stream, test->expected, buffer_text(&result));
      failures++;
    }
  }
  assert_int_equal(failures, 0);
}

GUARDED_TEST(old_forms_are_lifted) { check_cases(arena, old_cases, COUNT_OF(old_cases), false); }
GUARDED_TEST(llvm2_is_lifted) { check_cases(arena, llvm2_cases, COUNT_OF(llvm2_cases), false); }
GUARDED_TEST(harmless_oddities_pass) { check_cases(arena, lenient_cases, COUNT_OF(lenient_cases), false); }
GUARDED_TEST(what_is_unknown_is_named) { check_cases(arena, newer_cases, COUNT_OF(newer_cases), false); }
GUARDED_TEST(damage_is_named) { check_cases(arena, damaged_cases, COUNT_OF(damaged_cases), false); }

// Every instruction has the same description of a loop, whose operands are all the one old hint.
static Str spell_shared_loop(Arena *arena, uint32_t count) {
  Buffer stream = {.arena = arena};
  put_text(&stream, "8{ 1:1 " TYPES FUNCTION "15{ 1:'llvm.vectorizer.width' 3:1 3:2");
  for (uint32_t i = 1; i < count; i++)
    put_text(&stream, ",2");
  put_text(&stream, " 6:2,'llvm.loop' } 12{ 1:1 ");
  for (uint32_t i = 0; i < count; i++)
    put_text(&stream, "2:1,1,0 ");
  put_text(&stream, "10:1 16{ ");
  for (uint32_t i = 0; i < count; i++) {
    put_text(&stream, "11:");
    put_unsigned(&stream, i);
    put_text(&stream, ",2,2 ");
  }
  put_text(&stream, "} } }");
  return spell_stream(arena, buffer_text(&stream));
}

GUARDED_TEST(shared_loop_hints_have_a_limit) {
  Buffer result = {.arena = arena};
  assert_true(disassemble(spell_shared_loop(arena, 2), &result));
  assert_non_null(strstr(buffer_text(&result), "llvm.loop.vectorize.width"));
  result.size = 0;
  assert_false(disassemble(spell_shared_loop(arena, 14000), &result));
  assert_non_null(strstr(buffer_text(&result), "used over and over"));
}

GUARDED_TEST(what_text_cannot_hold_is_named) {
  check_cases(arena, unspellable_cases, COUNT_OF(unspellable_cases), true);
}

static Buffer read_fixture(Arena *arena, const char *path) {
  enum { LARGEST = 1 << 16 };
  Buffer bytes = {.arena = arena};
  FILE *const file = fopen(path, "rb");
  assert_non_null(file);
  char *const room = buffer_reserve(&bytes, LARGEST);
  bytes.size = fread(room, 1, LARGEST, file);
  assert_int_equal(fclose(file), 0);
  return bytes;
}

static const char *const fixtures[] = {"cases/bitcode-reader/llvm-14.bc", "cases/bitcode-reader/llvm-22.bc",
                                       "cases/llvm2/metadata.2.7.bc", "cases/summary/index.22.bc",
                                       "cases/summary/module.14.bc"};

GUARDED_TEST(a_prefix_is_refused_or_whole) {
  for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
    const Buffer bytes = read_fixture(arena, fixtures[i]);
    Buffer whole = {.arena = arena};
    assert_true(disassemble(buffer_str(&bytes), &whole));
    Buffer result = {.arena = arena};
    for (size_t size = 1; size < bytes.size; size++, result.size = 0) {
      if (disassemble((Str){bytes.data, size}, &result))
        assert_string_equal(buffer_text(&result), buffer_text(&whole));
    }
  }
}

GUARDED_TEST(a_flipped_bit_gets_an_answer) {
  enum { FLIPS = 1000 };
  uint64_t seed = 1;
  for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
    const Buffer bytes = read_fixture(arena, fixtures[i]);
    Buffer result = {.arena = arena};
    uint32_t refused = 0;
    for (uint32_t flip = 0; flip < FLIPS; flip++, result.size = 0) {
      const uint64_t bit = next_random(&seed) % (bytes.size * 8);
      uint8_t *const byte = (uint8_t *)bytes.data + bit / 8;
      *byte ^= (uint8_t)(1U << bit % 8);
      refused += !disassemble(buffer_str(&bytes), &result);
      *byte ^= (uint8_t)(1U << bit % 8);
    }
    assert_in_range(refused, 1, FLIPS - 1);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(old_forms_are_lifted),
      cmocka_unit_test(llvm2_is_lifted),
      cmocka_unit_test(harmless_oddities_pass),
      cmocka_unit_test(what_is_unknown_is_named),
      cmocka_unit_test(damage_is_named),
      cmocka_unit_test(what_text_cannot_hold_is_named),
      cmocka_unit_test(shared_loop_hints_have_a_limit),
      cmocka_unit_test(a_prefix_is_refused_or_whole),
      cmocka_unit_test(a_flipped_bit_gets_an_answer),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
