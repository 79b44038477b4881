@data = global i32 0
@near = global ptr dso_local_equivalent @data
@signed = global ptr ptrauth (ptr @data, i64 0)
