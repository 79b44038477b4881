#include "convert/platform.h"

#include "lang/apple.h"
#include "support/pattern.h"

typedef struct PlatformName {
  const char *pattern;
  Platform platform;
} PlatformName;

// The first that fits counts.
static const PlatformName architectures[] = {
    {"{x86_64,amd64}*", ON_X86_64 | IF_64_BITS},
    {"i{3,4,5,6,7,8,9}86", ON_X86_32},
    {"{aarch64,arm64}*", ON_AARCH64 | IF_64_BITS},
    {"{arm,thumb,xscale}*", ON_ARM},
    {"riscv64*", ON_RISCV | IF_64_BITS},
    {"riscv*", ON_RISCV},
    {"{powerpc,ppc}64*", ON_POWERPC | IF_64_BITS},
    {"{powerpc,ppc}*", ON_POWERPC},
    {"{s390x,systemz}", ON_SYSTEMZ | IF_64_BITS},
    {"wasm*", ON_WASM},
    {"nvptx*", ON_NVPTX},
    {"{amdgcn,amdgpu,r600}*", ON_AMDGPU},
    {"mips{64,isa64,n32}*", ON_MIPS | IF_64_BITS},
    {"mips*", ON_MIPS},
    {"sparc{v9,64}", ON_SPARC | IF_64_BITS},
    {"sparc*", ON_SPARC},
    {"bpf*", ON_BPF},
    {"loongarch64", ON_LOONGARCH | IF_64_BITS},
    {"loongarch32", ON_LOONGARCH},
    {"{spir,dxil}*", ON_SHADERS},
    {"{avr,msp430}", ON_16_BITS},
    {"*", ON_OTHER},
};

static const PlatformName systems[] = {
    {"{" APPLE_SYSTEMS ",macho}*", IF_APPLE},
    {"{windows,win32,mingw,cygwin,uefi}*", IF_WINDOWS},
    {"linux*", IF_LINUX},
    {"android*", IF_ANDROID},
    {"aix*", IF_AIX},
};

bool has_part(Str text, const char *pattern) {
  while (text.size) {
    if (pattern_is(pattern, str_split(&text, '-')))
      return true;
  }
  return false;
}

Platform platform_of(Str triple) {
  const Str architecture = str_split(&triple, '-');
  const PlatformName *row = architectures;
  while (!pattern_is(row->pattern, architecture))
    row++;
  Platform platform = row->platform;
  for (size_t i = 0; i < COUNT_OF(systems); i++)
    platform |= has_part(triple, systems[i].pattern) ? systems[i].platform : 0;
  if (!(platform & (IF_APPLE | IF_WINDOWS | IF_AIX)))
    platform |= IF_ELF;
  if (platform & IF_WINDOWS && !has_part(triple, "{gnu,mingw,cyg}*"))
    platform |= IF_MSVC;
  if (platform & IF_LINUX && !has_part(triple, "{musl,android,ohos}*"))
    platform |= IF_GLIBC;
  return platform;
}
