// AMDGPU: the version of the code object, which decides where a kernel finds its hidden arguments.
#include "convert/properties.h"

#include "convert/steps.h"

#define NEWER_FLAG STR("amdhsa_code_object_version")
#define OLDER_FLAG STR("amdgpu_code_object_version")

enum { VERSION_4 = 400, VERSION_5 = 500, VERSION_6 = 600 };

// What a back end takes when no flag says.
static uint64_t default_version(Release release) {
  return release >= 21 ? VERSION_6 : release >= 18 ? VERSION_5 : VERSION_4;
}

// Version 6 only adds processors that a release without it does not have.
static uint64_t version_for_target(const Conversion *conversion, uint64_t version) {
  return version == VERSION_6 && !target_in(conversion, SINCE(19)) ? VERSION_5 : version;
}

// The device libraries name no version either, but ask for it before they look.
static bool counts_on_default(const Module *module) {
  return module_lookup_global(module, STR("llvm.amdgcn.implicitarg.ptr")) &&
         !module_lookup_global(module, STR("__oclc_ABI_version"));
}

void convert_code_object_version(Conversion *conversion) {
  if (!is_for(conversion, ON_AMDGPU) || !has_part(conversion->module->triple, "amdhsa"))
    return;
  const Str wanted = target_in(conversion, WITH_HSA_VERSION_FLAG) ? NEWER_FLAG : OLDER_FLAG;
  const uint64_t newer = flag_number(conversion, NEWER_FLAG);
  const uint64_t stated = newer ? newer : flag_number(conversion, OLDER_FLAG);
  const uint64_t version =
      version_for_target(conversion, stated ? stated : default_version(conversion->author));
  if (conversion->author == conversion->target && (!newer || target_in(conversion, WITH_HSA_VERSION_FLAG)))
    return;
  remove_flag(conversion, target_in(conversion, WITH_HSA_VERSION_FLAG) ? OLDER_FLAG : NEWER_FLAG);
  if (target_in(conversion, WITH_CODE_OBJECT_FLAG)) {
    if (stated || version != default_version(conversion->target))
      set_flag(conversion, wanted, version, BEHAVIOUR_ERROR);
    return;
  }
  remove_flag(conversion, OLDER_FLAG);
  if (stated > VERSION_4)
    convert_lose(conversion,
                 (Loss){FATE_BINDING, WITH_CODE_OBJECT_FLAG, "a version above 4 in the module flag",
                        newer ? NEWER_FLAG : OLDER_FLAG, STR("")});
  else if (version > VERSION_4 && counts_on_default(conversion->module))
    convert_lose(conversion,
                 (Loss){FATE_BINDING, WITH_CODE_OBJECT_FLAG,
                        "hidden arguments laid out for the default of the module flag", NEWER_FLAG, STR("")});
}

// The version in the newer name goes, since each function names its processor.
void rename_amdgpu_triple(Conversion *conversion) {
  Module *const module = conversion->module;
  Str rest = module->triple;
  const Str architecture = str_split(&rest, '-');
  if (!str_starts_with(architecture, STR("amdgpu")))
    return;
  Buffer triple = {.arena = &module->arena};
  put_text(&triple, "amdgcn");
  put_str(&triple, str_after(module->triple, architecture.size));
  module->triple = buffer_str(&triple);
}
