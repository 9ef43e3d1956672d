{#- Takes a table away. Where that would take users' views along, it is only moved aside, until no view reads it. -#}
{% macro _retire(relation) %}
    {% do adapter.dispatch('_retire', 'identity_resolution')(relation) if relation %}
{% endmacro %}


{% macro default___retire(relation) %}
    {% do adapter.drop_relation(relation) %}
{% endmacro %}


{% macro postgres___retire(relation) %}
    {% set number = run_query(
        'select max(refobjid)::bigint from pg_depend inner join pg_rewrite on objid = pg_rewrite.oid and ev_class <> refobjid where refobjid = '
        ~ identity_resolution._literal(relation | string) ~ '::regclass'
    )[0][0] %}
    {% if number %}
        {% do adapter.rename_relation(relation, relation.incorporate(path={'identifier': 'int_identity__retired_' ~ number | int})) %}
    {% else %}
        {% do adapter.drop_relation(relation) %}
    {% endif %}
{% endmacro %}


{#- PostgreSQL's alone. A retired view may read another, so each drop can free more. -#}
{% macro _drop_unread_retired_tables() %}
    {% call statement() %}
        do $$
        declare unread record;
        begin
            loop
                select oid::regclass as name, case relkind when 'v' then 'view' else 'table' end as kind into unread
                from pg_class
                where
                    relnamespace = {{ identity_resolution._literal(adapter.quote(this.schema)) }}::regnamespace
                    and relname like 'int_identity__retired_%' and relkind in ('r', 'v')
                    and not exists (
                        select 1 from pg_depend inner join pg_rewrite on objid = pg_rewrite.oid
                        where refobjid = pg_class.oid and ev_class <> pg_class.oid
                    );
                exit when not found;
                execute 'drop ' || unread.kind || ' if exists ' || unread.name;
            end loop;
        end $$
    {% endcall %}
{% endmacro %}
