subdir('own_messages')
subdir('streams')
