<?php
// Prints each role's application password.
define('WP_INSTALLING', true);
$database = new mysqli('localhost', 'root', '', '', 0, getenv('SITE_FOLDER') . '/mariadb.sock');
$database->query('CREATE DATABASE wordpress');
require __DIR__ . '/boot.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

wp_install('Test site', 'administrator', 'admin@site.invalid', false, '', 'sign-in-password');
$wp_rewrite->set_permalink_structure('/%postname%/');
$wp_rewrite->flush_rules(false);
$passwords = [];
foreach (['administrator', 'editor', 'author', 'subscriber'] as $role) {
    $id = username_exists($role) ?: wp_insert_user(
        ['user_login' => $role, 'user_pass' => 'sign-in-password', 'role' => $role]
    );
    [$passwords[$role]] = WP_Application_Passwords::create_new_application_password(
        $id, ['name' => 'Tests']
    );
}
echo json_encode($passwords);
