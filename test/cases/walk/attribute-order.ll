declare void @f(ptr dead_on_return noundef align 8 dereferenceable(16))
