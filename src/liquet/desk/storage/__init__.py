"""The desk's database: its tables, migrations, stored texts and backups."""
