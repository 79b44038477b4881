target triple = "aarch64-unknown-linux-gnu"

module asm(target_features: "+crc") "crc32b w0, w0, w0"
module asm "nop"

define void @attributes(ptr dead_on_return(4) %sized, ptr dead_on_return %whole) #0 prefalign(32) {
  %lanes = atomicrmw elementwise add ptr %whole, <2 x i16> <i16 1, i16 2> monotonic, align 4
  %all = atomicrmw umax ptr %whole, <2 x i16> %lanes seq_cst, align 4
  %safe = call <2 x i16> @llvm.masked.udiv.v2i16(<2 x i16> %all, <2 x i16> %lanes, <2 x i1> <i1 true, i1 false>)
  %real = uitofp nnan i8 1 to float
  ret void
}

attributes #0 = { flatten nooutline denormal_fpenv(preservesign, float: ieee) memory(argmem: readwrite, target_mem0: write) "uniform-work-group-size" }

!cfi.functions = !{!0}
!llvm.module.flags = !{!1, !2}
!0 = !{!"f", i8 0, i64 1, !{i64 0, !"type"}}
!1 = !{i32 1, !"aarch64-elf-pauthabi-platform", i32 268435458}
!2 = !{i32 1, !"aarch64-elf-pauthabi-version", i32 0}
