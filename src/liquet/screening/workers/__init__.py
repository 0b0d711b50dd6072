"""Where the work is done: in threads, in processes or on a cluster. Results come in the order of the tasks."""
