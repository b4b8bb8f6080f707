subdir('no_heap')
subdir('own_messages')
subdir('streams')
