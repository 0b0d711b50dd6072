-- The Northgate schedule as a person would write it for DuckDB. NULL is an open condition.
CREATE MACRO verdict(met) AS
    CASE WHEN met THEN 'QUALIFIES' WHEN NOT met THEN 'FAILS' ELSE 'INSUFFICIENT_INFORMATION' END;
CREATE MACRO same(one, other) AS one IS NOT DISTINCT FROM other;

COPY (
    WITH register AS (
        SELECT *, string_split(components, ';') AS members
        FROM read_csv(getvariable('register'), header = true, auto_detect = false, columns = {
            id: 'VARCHAR', intended_use: 'VARCHAR', destination_zone: 'VARCHAR', packaging: 'VARCHAR',
            registration_status: 'VARCHAR', transport_mode: 'VARCHAR', physical_form: 'VARCHAR',
            annual_quantity_kg: 'DOUBLE', per_shipment_kg: 'DOUBLE', concentration_pct_max: 'DOUBLE',
            components: 'VARCHAR', prior_registration: 'VARCHAR', contained_system: 'BOOLEAN', site_licence: 'BOOLEAN',
            disposal_route_declared: 'BOOLEAN', sample_only: 'BOOLEAN', end_user_declared: 'BOOLEAN',
            notified_before_dispatch: 'BOOLEAN', resale_permitted: 'BOOLEAN'})
    ), shared AS (
        SELECT *,
            NOT list_has_any(members, ['NSR-08841', 'NSR-08902', 'NSR-09117', 'NSR-09340', 'NSR-09588']) AS no_annex_a,
            NOT list_has_any(members, ['NSR-09701', 'NSR-09755', 'NSR-09812']) AS no_annex_b,
            prior_registration <> 'none' AS registered
        FROM register
    ), conditions AS (
        SELECT id,
            annual_quantity_kg <= 10 AS a1, intended_use IN ('research', 'analysis') AS a2, no_annex_a AS a3,
            packaging IN ('sealed_unit', 'ampoule') AS a4,
            intended_use = 'process_intermediate' AS b1, contained_system AS b2, annual_quantity_kg <= 5000 AS b3,
            site_licence OR disposal_route_declared AS b4, site_licence,
            concentration_pct_max <= 0.5 AS c1, no_annex_b AS c2, intended_use IN ('product_formulation', 'resale') AS c3,
            destination_zone <> 'restricted' AS c4,
            registered AS d1, registration_status = 'active' AS d2, annual_quantity_kg <= 20000 AS d3,
            sample_only AS e1, per_shipment_kg <= 25 AS e2, end_user_declared AS e3,
            destination_zone IN ('domestic', 'zone_a') AS e4,
            intended_use = 'teaching' AS f1, per_shipment_kg <= 2 AS f2,
            packaging IN ('sealed_unit', 'ampoule', 'retail_pack') AS f3, no_annex_a AS f4,
            intended_use = 'pilot_production' AS g1, annual_quantity_kg <= 2000 AS g2, notified_before_dispatch AS g3,
            site_licence AS g4, transport_mode <> 'air' AS g5,
            destination_zone = 'domestic' AS h1, registered AS h2, no_annex_b AS h3,
            registration_status IN ('active', 'pending') OR resale_permitted AS h4, registration_status
        FROM shared
    ), outcomes AS (
        SELECT *,
            a1 AND a2 AND a3 AND a4 AS a, b1 AND b2 AND b3 AND b4 AS b, c1 AND c2 AND c3 AND c4 AS c,
            d1 AND d2 AND d3 AS d, e1 AND e2 AND e3 AND e4 AS e, f1 AND f2 AND f3 AND f4 AS f,
            g1 AND g2 AND g3 AND g4 AND g5 AS g, h1 AND h2 AND h3 AND h4 AS h
        FROM conditions
    )
    SELECT id,
        verdict(a) AS "EX-01",
        CASE WHEN a THEN NULL WHEN same(a1, a) THEN 'EX-01.c1' WHEN same(a2, a) THEN 'EX-01.c2'
            WHEN same(a3, a) THEN 'EX-01.c3' ELSE 'EX-01.c4' END AS "EX-01.deciding",
        verdict(b) AS "EX-02",
        CASE WHEN b THEN NULL WHEN same(b1, b) THEN 'EX-02.c1' WHEN same(b2, b) THEN 'EX-02.c2'
            WHEN same(b3, b) THEN 'EX-02.c3' WHEN same(site_licence, b) THEN 'EX-02.c4'
            ELSE 'EX-02.c5' END AS "EX-02.deciding",
        verdict(c) AS "EX-03",
        CASE WHEN c THEN NULL WHEN same(c1, c) THEN 'EX-03.c1' WHEN same(c2, c) THEN 'EX-03.c2'
            WHEN same(c3, c) THEN 'EX-03.c3' ELSE 'EX-03.c4' END AS "EX-03.deciding",
        verdict(d) AS "EX-04",
        CASE WHEN d THEN NULL WHEN same(d1, d) THEN 'EX-04.c1' WHEN same(d2, d) THEN 'EX-04.c2'
            ELSE 'EX-04.c3' END AS "EX-04.deciding",
        verdict(e) AS "EX-05",
        CASE WHEN e THEN NULL WHEN same(e1, e) THEN 'EX-05.c1' WHEN same(e2, e) THEN 'EX-05.c2'
            WHEN same(e3, e) THEN 'EX-05.c3' ELSE 'EX-05.c4' END AS "EX-05.deciding",
        verdict(f) AS "EX-06",
        CASE WHEN f THEN NULL WHEN same(f1, f) THEN 'EX-06.c1' WHEN same(f2, f) THEN 'EX-06.c2'
            WHEN same(f3, f) THEN 'EX-06.c3' ELSE 'EX-06.c4' END AS "EX-06.deciding",
        verdict(g) AS "EX-07",
        CASE WHEN g THEN NULL WHEN same(g1, g) THEN 'EX-07.c1' WHEN same(g2, g) THEN 'EX-07.c2'
            WHEN same(g3, g) THEN 'EX-07.c3' WHEN same(g4, g) THEN 'EX-07.c4' ELSE 'EX-07.c5' END AS "EX-07.deciding",
        verdict(h) AS "EX-08",
        CASE WHEN h THEN NULL WHEN same(h1, h) THEN 'EX-08.c1' WHEN same(h2, h) THEN 'EX-08.c2'
            WHEN same(h3, h) THEN 'EX-08.c3' WHEN same(registration_status IN ('active', 'pending'), h) THEN 'EX-08.c4'
            ELSE 'EX-08.c5' END AS "EX-08.deciding",
        CASE WHEN a THEN 'EX-01' WHEN e THEN 'EX-05' WHEN f THEN 'EX-06' WHEN b THEN 'EX-02' WHEN d THEN 'EX-04'
            WHEN c THEN 'EX-03' WHEN h THEN 'EX-08' WHEN g THEN 'EX-07' END AS claim
    FROM outcomes
) TO (getvariable('results')) (FORMAT csv, HEADER)
