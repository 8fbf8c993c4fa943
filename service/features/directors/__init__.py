"""A director's work: who has the rights, disputes, rulings, the queue and the audit."""
