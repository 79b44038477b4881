// The rules of the intrinsics for vectors and matrices.
#include "verify/intrinsics/intrinsics.h"

static const Type *vector_of(const IntrinsicCall *call, int64_t operand) {
  return type_at(call->module, operand_type(call, operand));
}

// With typed pointers, the operand points to the type of operand `first`.
static void check_pointee(const IntrinsicCall *call) {
  const TypeId pointer = operand_type(call, call->rule->operand);
  const TypeId pointee = type_at(call->module, pointer)->element;
  const TypeId wanted = operand_type(call, call->rule->first);
  if (pointee && pointee != wanted)
    refuse_call(call, RULE_INTRINSIC_TYPE, "needs a pointer to %T, not %T", wanted, pointer);
}

typedef enum SpliceOffsets { BACKWARD = 1, FORWARD = 2, EITHER_WAY = BACKWARD | FORWARD } SpliceOffsets;

// `first` has the SpliceOffsets. With `second` set, vscale_range lengthens even a fixed vector.
static void check_splice_offset(const IntrinsicCall *call) {
  const CallRule *const rule = call->rule;
  const Type *const vector = vector_of(call, RESULT);
  const Attr *const range =
      attr_set_find(attrs_in(call->module, caller_of(call)->attrs, SLOT_FUNCTION), ATTR_VSCALE_RANGE);
  const bool scales = range && (vector->flags & TYPE_SCALABLE || rule->second);
  const int64_t length = (int64_t)min_u64(vector->size * (scales ? range->number >> 32 : 1), INT64_MAX - 1);
  require_between(call, rule->first == EITHER_WAY ? -length : 0, rule->first & FORWARD ? length - 1 : length);
}

// The operand is the index at which the vector `first` lies in the vector `second`.
static void check_subvector(const IntrinsicCall *call) {
  const CallRule *const rule = call->rule;
  const Type *const part = vector_of(call, rule->first);
  const Type *const whole = vector_of(call, rule->second);
  uint64_t index;
  if (!unsigned_argument(call, rule->operand, &index) || !part->size)
    return;
  if (index % part->size)
    refuse_call(call, RULE_INTRINSIC_VALUE,
                "needs an index that is a multiple of %U, the length of the part, not %U", part->size, index);
  else if (part->flags == whole->flags && (index >= whole->size || index + part->size > whole->size))
    refuse_call(call, RULE_INTRINSIC_VALUE, "places %T at index %U, past the end of %T",
                operand_type(call, rule->first), index, operand_type(call, rule->second));
}

static void check_partial_reduction(const IntrinsicCall *call) {
  const Type *const sums = vector_of(call, 0);
  const Type *const terms = vector_of(call, 1);
  if (sums->kind == TYPE_VECTOR && terms->kind == TYPE_VECTOR && sums->size && terms->size % sums->size)
    refuse_call(call, RULE_INTRINSIC_TYPE, "needs the length of %T to be a multiple of that of %T",
                operand_type(call, 1), operand_type(call, 0));
}

// The operand has as many rows and columns as the arguments `first` and `second` say.
static void check_matrix_shape(const IntrinsicCall *call) {
  const CallRule *const rule = call->rule;
  uint64_t rows;
  uint64_t columns;
  if (unsigned_argument(call, rule->first, &rows) && unsigned_argument(call, rule->second, &columns) &&
      vector_of(call, rule->operand)->size != rows * columns)
    refuse_call(call, RULE_INTRINSIC_TYPE, "needs %U elements for %s, a matrix of %U by %U, not %T",
                rows * columns, operand_name(call, rule->operand), rows, columns,
                operand_type(call, rule->operand));
}

static void check_matrix_element(const IntrinsicCall *call) {
  const TypeId element = vector_of(call, call->rule->operand)->element;
  if (!type_is_integer(call->module, element) && !type_is_float(element))
    refuse_call(call, RULE_INTRINSIC_TYPE, "needs a matrix of integers or floating-point numbers, not of %T",
                element);
}

// `first` is the argument that gives the number of rows.
static void check_stride(const IntrinsicCall *call) {
  uint64_t stride;
  uint64_t rows;
  if (unsigned_argument(call, call->rule->operand, &stride) &&
      unsigned_argument(call, call->rule->first, &rows) && stride < rows)
    refuse_call(call, RULE_INTRINSIC_VALUE, "needs a stride of at least %U, the number of rows, not %U", rows,
                stride);
}

static void check_stride_width(const IntrinsicCall *call) {
  const TypeId type = operand_type(call, call->rule->operand);
  if (type_primitive_bits(call->module, type) > 64)
    refuse_call(call, RULE_INTRINSIC_TYPE, "needs a stride of at most 64 bits, not %T", type);
}

#define VECTOR "{experimental.,}vector."
#define VP_CASTS "vp.{trunc,zext,sext,fptrunc,fpext,fptoui,fptosi,uitofp,sitofp,ptrtoint,inttoptr}"

const CallRule vector_rules[] = {
    {"masked.load", SINCE(9), check_power_of_two, 1, .params = 4},
    {"masked.store", SINCE(9), check_power_of_two, 2, .params = 4},
    {"masked.gather", ALL_RELEASES, check_power_of_two, 1, true, .params = 4},
    {"masked.scatter", ALL_RELEASES, check_power_of_two, 2, true, .params = 4},
    {"masked.load", WITH_TYPED_POINTERS, check_pointee, 0, RESULT},
    {"masked.store", WITH_TYPED_POINTERS, check_pointee, 1, 0},

    {VECTOR "reduce.{add,mul,and,or,xor,smax,smin,umax,umin}", ALL_RELEASES, check_type_class, 0,
     OF_INTEGERS},
    {VECTOR "reduce.{fmax,fmin}", ALL_RELEASES, check_type_class, 0, OF_FLOATS},
    {VECTOR "reduce.{v2.,}{fadd,fmul}", ALL_RELEASES, check_type_class, 1, OF_FLOATS},
    {VECTOR "partial.reduce.{add,fadd}", ALL_RELEASES, check_partial_reduction},
    {VECTOR "splice", BETWEEN(14, 21), check_splice_offset, 2, EITHER_WAY, true},
    {VECTOR "splice", ONLY(22), check_splice_offset, 2, EITHER_WAY},
    {"vector.splice.left", UNTIL(22), check_splice_offset, 2, FORWARD},
    {"vector.splice.right", UNTIL(22), check_splice_offset, 2, BACKWARD},
    {"experimental.vp.splice", SINCE(21), check_splice_offset, 2, EITHER_WAY, true},
    {VECTOR "insert", ALL_RELEASES, check_same_element, 1, 0},
    {VECTOR "insert", SINCE(13), check_subvector, 2, 1, 0},
    {VECTOR "extract", ALL_RELEASES, check_same_element, RESULT, 0},
    {VECTOR "extract", SINCE(13), check_subvector, 1, RESULT, 0},
    {VECTOR "match", ALL_RELEASES, check_type_class, 0, OF_INTEGERS},
    {VECTOR "match", ALL_RELEASES, check_type_class, 1, FIXED_LENGTH},
    {VECTOR "match", ALL_RELEASES, check_same_element, 1, 0},
    {"{experimental.,}stepvector", ALL_RELEASES, check_type_class, RESULT, OF_INTEGERS},
    {"{experimental.,}stepvector", ALL_RELEASES, check_width, RESULT, 8, 1},
    {"get.active.lane.mask", ALL_RELEASES, check_type_class, RESULT, OF_BOOLS},
    {"experimental.get.vector.length", ALL_RELEASES, check_between, 1, 1, INT64_MAX},

    {VP_CASTS, ALL_RELEASES, check_same_shape, RESULT, 0},
    {"vp.{trunc,zext,sext,uitofp,sitofp,inttoptr}", ALL_RELEASES, check_type_class, 0, OF_INTEGERS},
    {"vp.{trunc,zext,sext,fptoui,fptosi,ptrtoint}", ALL_RELEASES, check_type_class, RESULT, OF_INTEGERS},
    {"vp.{fptrunc,fpext,fptoui,fptosi}", ALL_RELEASES, check_type_class, 0, OF_FLOATS},
    {"vp.{fptrunc,fpext,uitofp,sitofp}", ALL_RELEASES, check_type_class, RESULT, OF_FLOATS},
    {"vp.ptrtoint", ALL_RELEASES, check_type_class, 0, OF_POINTERS},
    {"vp.inttoptr", ALL_RELEASES, check_type_class, RESULT, OF_POINTERS},
    {"vp.{trunc,fptrunc}", ALL_RELEASES, check_narrower, RESULT, 0},
    {"vp.{zext,sext,fpext}", ALL_RELEASES, check_narrower, 0, RESULT},
    {"vp.fcmp", ALL_RELEASES, check_keyword, 2, .text = FCMP_WORDS},
    {"vp.icmp", ALL_RELEASES, check_keyword, 2, .text = "{eq,ne,ugt,uge,ult,ule,sgt,sge,slt,sle}"},
    {"vp.is.fpclass", ALL_RELEASES, check_between, 1, 0, FP_CLASS_ALL},

    {"matrix.{multiply,transpose,column.major.load}", ALL_RELEASES, check_matrix_element, RESULT},
    {"matrix.multiply", ALL_RELEASES, check_same_element, 0, RESULT},
    {"matrix.multiply", ALL_RELEASES, check_same_element, 1, RESULT},
    {"matrix.multiply", ALL_RELEASES, check_matrix_shape, RESULT, 2, 4},
    {"matrix.multiply", SINCE(17), check_matrix_shape, 0, 2, 3},
    {"matrix.multiply", SINCE(17), check_matrix_shape, 1, 3, 4},
    {"matrix.transpose", ALL_RELEASES, check_matrix_shape, RESULT, 1, 2},
    {"matrix.column.major.load", ALL_RELEASES, check_matrix_shape, RESULT, 3, 4},
    {"matrix.column.major.load", ALL_RELEASES, check_stride, 1, 3},
    {"matrix.column.major.store", ALL_RELEASES, check_matrix_element, 0},
    {"matrix.column.major.store", ALL_RELEASES, check_matrix_shape, 0, 4, 5},
    {"matrix.column.major.store", ALL_RELEASES, check_stride, 2, 4},
    {"matrix.column.major.load", SINCE(22), check_stride_width, 1},
    {"matrix.column.major.store", SINCE(22), check_stride_width, 2},
    {0},
};
