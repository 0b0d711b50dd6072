format: 1
by: Harbour surveyor
reason: Seen on the slip.
facts: {seaworthy: yes}
dossiers:
  text: {mass: {value: 500 g, reason: Weighed.}}
