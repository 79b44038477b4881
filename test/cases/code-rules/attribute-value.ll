declare ptr @sized(ptr, i32) allocsize(0, 2)
declare ptr @kind() allockind("alloc,free")
declare void @scaled() vscale_range(3, 8)
declare void @written(ptr initializes((8, 16), (0, 4)))
declare void @framed() "frame-pointer"="sometimes" "warn-stack-size"="-1"
