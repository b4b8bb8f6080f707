peer_dep = disabler()
