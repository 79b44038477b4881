@table = global i32 0, section "own", !elf_section_properties !{i32 1, i32 4}

define void @opaque() noipa {
  call void @llvm.looptrap()
  ret void
}
