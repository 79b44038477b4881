// The keywords for the numbers of LLVM's C API, in the order of its enums.
#ifndef IRK_TEST_WALK_LLVM_NAMES_H
#define IRK_TEST_WALK_LLVM_NAMES_H

// clang-format off
static const char *const opcode_names[] = {
    "", "ret", "br", "switch", "indirectbr", "invoke", "", "unreachable", "add", "fadd", "sub", "fsub", "mul",
    "fmul", "udiv", "sdiv", "fdiv", "urem", "srem", "frem", "shl", "lshr", "ashr", "and", "or", "xor",
    "alloca", "load", "store", "getelementptr", "trunc", "zext", "sext", "fptoui", "fptosi", "uitofp",
    "sitofp", "fptrunc", "fpext", "ptrtoint", "inttoptr", "bitcast", "icmp", "fcmp", "phi", "call", "select",
    "", "", "va_arg", "extractelement", "insertelement", "shufflevector", "extractvalue", "insertvalue",
    "fence", "cmpxchg", "atomicrmw", "resume", "landingpad", "addrspacecast", "cleanupret", "catchret",
    "catchpad", "cleanuppad", "catchswitch", "fneg", "callbr", "freeze", "ptrtoaddr"};
static const char *const type_names[] = {
    "void", "half", "float", "double", "x86_fp80", "fp128", "ppc_fp128", "label", "integer", "function",
    "struct", "array", "pointer", "vector", "metadata", "", "token", "vector", "bfloat", "x86_amx", "target"};
static const char *const node_names[] = {
    "", "", "", "", "", "DILocation", "DIExpression", "DIGlobalVariableExpression", "GenericDINode",
    "DISubrange", "DIEnumerator", "DIBasicType", "DIDerivedType", "DICompositeType", "DISubroutineType",
    "DIFile", "DICompileUnit", "DISubprogram", "DILexicalBlock", "DILexicalBlockFile", "DINamespace",
    "DIModule", "DITemplateTypeParameter", "DITemplateValueParameter", "DIGlobalVariable", "DILocalVariable",
    "DILabel", "DIObjCProperty", "DIImportedEntity", "DIMacro", "DIMacroFile", "DICommonBlock",
    "DIStringType", "DIGenericSubrange", "DIArgList", "DIAssignID", "DISubrangeType", "DIFixedPointType"};
static const char *const linkage_names[] = {
    "external", "available_externally", "linkonce", "linkonce_odr", "", "weak", "weak_odr", "appending",
    "internal", "private", "", "", "extern_weak", "", "common"};
static const char *const visibility_names[] = {"", "hidden", "protected"};
static const char *const dll_names[] = {"", "dllimport", "dllexport"};
static const char *const unnamed_addr_names[] = {"", "local_unnamed_addr", "unnamed_addr"};
static const char *const selection_names[] = {"any", "exactmatch", "largest", "nodeduplicate", "samesize"};
static const char *const tail_names[] = {"", "tail", "musttail", "notail"};
static const char *const fast_math_names[] = {"reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"};
static const char *const icmp_names[] = {"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"};
static const char *const fcmp_names[] = {
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une",
    "true"};
static const char *const ordering_names[] = {
    "", "unordered", "monotonic", "", "acquire", "release", "acq_rel", "seq_cst"};
static const char *const rmw_names[] = {
    "xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin", "fadd", "fsub", "fmax",
    "fmin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat", "fmaximum", "fminimum"};
static const char *const record_names[] = {"dbg_label", "dbg_declare", "dbg_value", "dbg_assign"};
// clang-format on

#endif
