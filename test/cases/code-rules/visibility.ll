@local = internal hidden global i32 0
@exported = hidden dllexport global i32 0
@imported = dllimport global i32 0
@near = external dso_local dllimport global i32
